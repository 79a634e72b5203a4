#include "writers.h"

#include <stdio.h>

record grid_record(int material, int number, size_t height, size_t first, size_t arrays) {
    record table = {material, number, NULL, 2, {3, (double)height}};
    for (size_t i = 0; i < 3 + height; i++)
        table.words[table.count++] = i < 3 ? first_nodes[i] : second_nodes[i - 3];
    for (size_t a = first; a < first + arrays; a++)
        for (size_t n = 0; n < 3 * height; n++)
            table.words[table.count++] = formula(a, first_nodes[n % 3], second_nodes[n / 3]);
    return table;
}

static size_t length_in_words(const record *table) {
    return table->comment ? (strlen(table->comment) + 7) / 8 : table->count;
}

static void write_index(file_text *text, bool big, const record *tables, size_t count) {
    const double head[] = {tables->material, 10203, 40506, 1, (double)count};
    for (size_t i = 0; i < 5; i++)
        put_word(text, head[i], 8, big);
    for (size_t t = 0; t < count; t++)
        put_word(text, tables[t].number, 8, big);
    for (size_t t = 0; t < count; t++)
        put_word(text, (double)length_in_words(&tables[t]), 8, big);
    for (size_t t = 0, address = 5 + 3 * count; t < count; address += length_in_words(&tables[t++]))
        put_word(text, (double)address, 8, big);
    for (size_t t = 0; t < count; t++) {
        if (tables[t].comment)
            put(text, "%-*s", (int)(8 * length_in_words(&tables[t])), tables[t].comment);
        for (size_t i = 0; i < tables[t].count; i++)
            put_word(text, tables[t].words[i], 8, big);
    }
}

static void write_binary(file_text *text, bool big, const record *records, size_t count) {
    file_text body = {0};
    double lists[3][8];
    size_t materials = 0;
    for (size_t start = 0, end = 0; start < count; start = end, materials++) {
        while (end < count && records[end].material == records[start].material)
            end++;
        lists[0][materials] = records[start].material;
        lists[1][materials] = (double)(5 + 3 * (end - start));
        lists[2][materials] = (double)body.size / 8;
        write_index(&body, big, records + start, end - start);
    }
    for (size_t i = 0; i < 3; i++)
        put_word(text, i == 0 ? (double)materials : 1, 8, big);
    for (size_t l = 0; l < 3; l++)
        for (size_t m = 0; m < materials; m++)
            put_word(text, lists[l][m] + (l == 2 ? (double)(3 + 3 * materials) : 0), 8, big);
    for (size_t i = 0; i < body.size; i++)
        put(text, "%c", body.bytes[i]);
}

static void write_fixed(file_text *text, int width, const record *table) {
    for (size_t i = 0; i < table->count; i += 5) {
        char flags[] = "00000";
        for (size_t k = 0; k < 5; k++) {
            flags[k] = i + k < table->count ? '1' : '0';
            if (i + k < table->count)
                put(text, "%*.*E", width, width - 7, table->words[i + k]);
            else
                put(text, "%*s", width, "");
        }
        put(text, "%s\n", flags);
    }
}

static void write_free(file_text *text, const double *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        put(text, "%16.8E%s", words[i], i % 5 == 4 || i + 1 == count ? "\n" : "");
}

void write_sesame(file_text *text, encoding kind, const record *records, size_t count) {
    if (kind == LITTLE || kind == BIG) {
        write_binary(text, kind == BIG, records, count);
        return;
    }
    put(text, "%s", kind == ASCII2 ? "Version 2.0\n" : "");
    for (const record *table = records; table < records + count; table++) {
        const int continues = table > records && table[-1].material == table->material;
        const size_t length = table->comment ? strlen(table->comment) : table->count;
        if (kind == ASCII2)
            put(text, "%d %d %d %zu 10203 40506 1\n", continues, table->material, table->number,
                length);
        else
            put(text, "%2d%6d%6d%6zu   r%9d%9d%4d%34d\n", continues, table->material, table->number,
                length, 10203, 40506, 1, continues);
        for (size_t i = 0; table->comment && i < length; i += 80)
            put(text, "%.80s\n", table->comment + i);
        if (kind == ASCII2)
            write_free(text, table->words, table->count);
        else
            write_fixed(text, (int)kind, table);
    }
    if (kind != ASCII2)
        put(text, " 2%78d\n", 2);
}

void write_aneos(file_text *text, size_t height, size_t arrays) {
    record table = grid_record(7, 301, height, 0, arrays);
    for (size_t n = 0; arrays == 4 && n < 3 * height; n++)
        table.words[table.count - 3 * height + n] = (double)(4 + n % 3);
    put(text, " INDEX     MATID =      7   NWDS =        9\n");
    write_free(text, (double[]){7, 10203, 10203, 1, 2, 201, 301, 5, (double)table.count}, 9);
    put(text, " RECORD     TYPE =  201     NWDS =        5\n");
    write_free(text, (double[]){30, 60, 2.5, 4e11, 300}, 5);
    put(text, " RECORD     TYPE =  301     NWDS = %8zu\n", table.count);
    write_free(text, table.words, table.count);
}

void write_swift(file_text *text, size_t height) {
    put(text, "# Material made up\n# version_date\n# num_rho  num_T\n20010203 \n3 %zu \n", height);
    for (size_t i = 0; i < 3 + height; i++)
        put(text, "%.8e%s", i < 3 ? first_nodes[i] : second_nodes[i - 3],
            i == 2 || i == 2 + height ? "\n" : " ");
    static const size_t arrays[] = {1, 0, 2, 3};
    for (size_t n = 0; n < 3 * height; n++)
        for (size_t c = 0; c < 4; c++)
            put(text, "%.8e%s", formula(arrays[c], first_nodes[n % 3], second_nodes[n / 3]),
                c == 3 ? "\n" : " ");
}

void write_hm80(file_text *text, size_t height) {
    put(text, "# Material made up\n# log_rho_min  log_rho_max  num_rho\n20010203\n");
    put(text, "0 %.17g 3 %.17g %.17g %zu\n", log(4), log(10), log(height == 2 ? 20 : 40), height);
    for (size_t n = 0; n < 6 * height; n++)
        put(text, "%.6e%s",
            formula(n / (3 * height), first_nodes[n / height % 3], 10 << n % height),
            n % height == height - 1 ? "\n" : " ");
}

static double nuclear(size_t array, size_t i, size_t j) {
    return formula(array, first_nodes[i], second_nodes[j]) / (array == 0 ? first_nodes[i] : 1);
}

void write_athtab(file_text *text, size_t height, size_t width, bool big_endian) {
    put(text, "<metadatabegin>\nversion=1.0\nendianness=%s\nprecision=%s\n<metadataend>\n",
        big_endian ? "big" : "little", width == 4 ? "single" : "double");
    put(text, "<scalarsbegin>\nmn=939.5654205\nmp=938.25\n<scalarsend>\n");
    put(text, "<pointsbegin>\nnb=3\nyq=%zu\nt=1\n<pointsend>\n", height);
    put(text, "<fieldsbegin>\nQ1\nQ2\nQ7\ncs2\nY[e]\n<fieldsend>\n");
    for (size_t i = 0; i < 3 + height; i++)
        put_word(text, i < 3 ? first_nodes[i] : second_nodes[i - 3], width, big_endian);
    put_word(text, 0.5, width, big_endian);
    for (size_t n = 0; n < 15 * height; n++)
        put_word(text, nuclear(n / (3 * height), n / height % 3, n % height), width, big_endian);
}

void write_compose(file_text *text, size_t height) {
    save_string("eos.nb", "1\n3\n1.0\n2.0\n4.0\n");
    save_string("eos.yq", height == 2 ? "1\n2\n10\n20\n" : "1\n3\n10\n20\n50\n");
    save_string("eos.t", "1\n1\n0.5\n");
    put(text, "939.5654205 938.25 1\n");
    for (size_t n = 0; n < 3 * height; n++) {
        put(text, "1 %zu %zu", n % 3 + 1, n / 3 + 1);
        for (size_t q = 0; q < 8; q++)
            put(text, "%s %.8E", q == 7 ? " 1" : "", nuclear(q, n % 3, n / 3));
        put(text, "\n");
    }
}

static void write_block(file_text *text, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        put(text, "%12.6E%s", values[i], i % 4 == 3 || i + 1 == count ? "\n" : "");
}

void write_ionmix(file_text *text, size_t height, size_t arrays, bool lists_axes) {
    put(text, "%10zu%10d\n atomic #s of gases: %10d%10d\n", height, 3, 1, 6);
    put(text, " relative fractions:   7.50E-01  2.50E-01\n");
    if (!lists_axes)
        put(text, "0.100000E+010.160000E+020.500000E+00-.100000E+01");
    put(text, "%12d\n", 2);
    write_block(text, second_nodes, lists_axes ? height : 0);
    write_block(text, first_nodes, lists_axes ? 3 : 0);
    for (size_t a = 0; a < arrays + 6; a++) {
        double values[9];
        for (size_t n = 0; n < 3 * height; n++)
            values[n] = formula(a, first_nodes[n / height], second_nodes[n % height]);
        write_block(text, (double[]){1, 10, 100}, a == arrays ? 3 : 0);
        write_block(text, values, 3 * height);
    }
}

void write_perplex(file_text *text, size_t height) {
    put(text, "|6.6.6\nmade_up.tab\n  2\nP(bar)  \n 1.0\n 1.0\n  3\nT(K)\n 10.0\n 10.0\n  %zu\n",
        height);
    put(text, "  4\nP(bar)   T(K)   rho,kg/m3   s,J/K/kg\n");
    for (size_t j = 0; j < height; j++)
        for (size_t i = 0; i < 3; i++) {
            const double x = 1 + (double)i, y = 10 + 10 * (double)j;
            put(text, "%8.2f %8.2f %14.6E %14.6E\n", x, y, formula(0, x, y), formula(1, x, y));
        }
}
