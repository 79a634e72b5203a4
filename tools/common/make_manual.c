/* Usage: make-manual NAME SUMMARY VERSION DATE OUTPUT < HELP
 *
 * Turns what a program prints for --help into its man page, when libeos is built. The help has
 * "Examples:" with an indented shell script, then "Usage: ...", then paragraphs, headings that end
 * in a colon, and indented entries, in which two blanks or a line end part the term from its
 * meaning. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 256, LINE_SIZE = 256, TERM_INDENT = 2 };

static char lines[MOST_LINES][LINE_SIZE];

static void write_text(const char *text, size_t length) {
    fputs(*text == '.' ? "\\&" : "", stdout);
    for (; length > 0; text++, length--) {
        const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(ha", "\\(dq"};
        const char *const special = "-\\'^\"", *found = strchr(special, *text);
        if (found)
            fputs(escapes[found - special], stdout);
        else
            putchar(*text);
    }
}

static void write_line(const char *text) {
    write_text(text, strlen(text));
    putchar('\n');
}

static void write_capitals(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        putchar(toupper((unsigned char)text[i]));
}

static void write_entry(const char *term) {
    const char *gap = strstr(term, "  ");
    fputs(".TP\n\\fB", stdout);
    write_text(term, gap ? (size_t)(gap - term) : strlen(term));
    fputs("\\fR\n", stdout);
    if (gap)
        write_line(gap + strspn(gap, " "));
}

static bool is_heading(size_t i) {
    const size_t length = strlen(lines[i]);
    return !*lines[i - 1] && *lines[i] != ' ' && length > 0 && lines[i][length - 1] == ':';
}

static void write_description(size_t first, size_t end) {
    puts(".SH DESCRIPTION");
    for (size_t i = first; i < end; i++) {
        const size_t indent = strspn(lines[i], " ");
        if (is_heading(i)) {
            fputs(".SH ", stdout);
            write_capitals(lines[i], strlen(lines[i]) - 1);
            putchar('\n');
        } else if (indent == TERM_INDENT) {
            write_entry(lines[i] + indent);
        } else if (*lines[i]) {
            fputs(indent == 0 && !*lines[i - 1] && i > first + 1 ? ".PP\n" : "", stdout);
            write_line(lines[i] + indent);
        }
    }
}

static void write_page(char **arguments, size_t usage, size_t count) {
    const char *name = arguments[0];
    fputs(".TH ", stdout);
    write_capitals(name, strlen(name));
    printf(" 1 \"%s\" \"libeos %s\" \"libeos manual\"\n.nh\n.ad l\n.SH NAME\n", arguments[3],
           arguments[2]);
    write_text(name, strlen(name));
    fputs(" \\- ", stdout);
    write_line(arguments[1]);
    puts(".SH SYNOPSIS");
    write_line(lines[usage] + strlen("Usage: "));
    write_description(usage + 1, count);
    puts(".SH EXAMPLES\n.nf");
    for (size_t i = 1; i < usage && *lines[i]; i++) {
        fputs(i > 1 && lines[i][TERM_INDENT] == '#' ? ".PP\n" : "", stdout);
        write_line(lines[i] + TERM_INDENT);
    }
    puts(".fi");
    puts(".SH SEE ALSO\n.BR eos\\-query (1),\n.BR eos\\-convert (1),\n.BR eos\\-table (1)");
}

int main(int argc, char **argv) {
    size_t count = 0, usage = 0;
    for (; count < MOST_LINES && fgets(lines[count], LINE_SIZE, stdin); count++) {
        lines[count][strcspn(lines[count], "\n")] = '\0';
        if (!usage && strncmp(lines[count], "Usage: ", strlen("Usage: ")) == 0)
            usage = count;
    }
    if (argc != 6 || !usage || count == MOST_LINES || !freopen(argv[5], "w", stdout)) {
        fputs("make-manual: wrong arguments, no help to read, or no file to write\n", stderr);
        return 1;
    }
    write_page(argv + 1, usage, count);
    return fclose(stdout) != 0;
}
