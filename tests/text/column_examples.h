/* Column text. Each case gives a file and what it must become, written as "NAME(UNITS)=VALUES" for
 * the axes, a bar, and the same for the fields with the last axis fastest. */
#ifndef EOS_TESTS_TEXT_COLUMN_EXAMPLES_H
#define EOS_TESTS_TEXT_COLUMN_EXAMPLES_H

typedef struct example {
    const char *text;
    const char *expected; /* the table, or words of the error */
    const char *notice;   /* words of a notice; NULL if there must be none */
    const char *axes, *names, *format;
} example;

#define TITLES "rho (g/cc),T (K),P (GPa)\n"
#define ROWS "1,10,10\n1,20,20\n2.5,10,25\n2.5,20,50\n"
#define BLANK_ROWS "1 10 10\n1 20 20\n2.5 10 25\n2.5 20 50\n"
#define WITH_UNITS "rho(g/cc)=1,2.5 T(K)=10,20 | P(GPa)=10,20,25,50"
#define NAMED "rho=1,2.5 T=10,20 | P=10,20,25,50"
#define UNNAMED "x=1,2.5 y=10,20 | f=10,20,25,50"

static const example readable[] = {
    /* Separators, marks and padding */
    {TITLES ROWS, .expected = WITH_UNITS},
    {ROWS, .expected = UNNAMED},
    {"\xEF\xBB\xBFrho;T;P\r\n1;10;10\r\n1;20;20\r\n2,5;10;25\r\n2,5;20;50", .expected = NAMED},
    {"rho\tT\tP\n1\t10\t10\n1\t20\t20\n2,5\t10\t25\n2,5\t20\t50\n", .expected = NAMED},
    {"1,0 10 10\n1,0 20 20\n2,5 10 25\n2,5 20 50\n", .expected = UNNAMED},
    {"\"rho\",\"T\",\"P\"\n1,10,10\n\"1\",20,20\n\"2,5\",10,25\n\"2,5\",20,50\n",
     .expected = NAMED},
    {"rho, T, P,\n1, 10, 10,\n\n1 , 20, 20\n,,,\n2.5,10,25,\n2.5,20,50, # last\n",
     .expected = NAMED},
    {"\t1\t\t10\t10\n\t1\t20\t\t20\n 2.5  10\t25\n2.5\t20\t50\n", .expected = UNNAMED},
    {"| rho | T | P |\n|---|---|---|\n|1|10|10|\n|1|20|20|\n|2.5|10|25|\n|2.5|20|50|\n",
     .expected = NAMED},
    {"1.D0 1.+001 .1E+02\n1 20 20\n2.5 10 25\n2.5 20 50\n", .expected = UNNAMED},
    {"x,f\n\xE2\x88\x92"
     "1,2\n1,3\xC2\xA0\n",
     .expected = "x=-1,1 | f=2,3"},

    /* Headers */
    {"```csv\nsep=,\nRun 7 of 9,,\n,,\nValues,,\n" TITLES ROWS "```\n", .expected = WITH_UNITS},
    {"rho,T,P\ng/cc,K,GPa\n" ROWS, .expected = WITH_UNITS},
    {"rho,T,1/v\ng/cc,1e6 K,1/cc\n" ROWS,
     .expected = "rho(g/cc)=1,2.5 T(1e6 K)=10,20 | 1/v(1/cc)=10,20,25,50"},
    {"# rho T P\n# [g/cc] [K] [GPa]\n" BLANK_ROWS, .expected = WITH_UNITS},
    {"# Density (g/cc) Temp (K) Press (GPa)\n" BLANK_ROWS, .expected = WITH_UNITS},
    {"Mass density (g/cc) Temperature (K) Pressure (GPa)\n" BLANK_ROWS, .expected = WITH_UNITS},
    {"Mass density   Temperature   Pressure\n" BLANK_ROWS, .expected = NAMED},
    {"% rho,g/cc T(K) P[GPa]\n" BLANK_ROWS, .expected = WITH_UNITS},
    {"# columns: rho T P\n# made last week\n" ROWS, .expected = NAMED},
    {"rho T P\n# made last week\n" BLANK_ROWS, .expected = NAMED},
    {"# 1:rho 2:T 3:P\n" BLANK_ROWS, .expected = NAMED},
    {"1:rho,2:T,3:P\n" ROWS, .expected = NAMED},
    {"# [1]=rho [2]=T [3]=P\n" BLANK_ROWS, .expected = NAMED},
    {"# (1) Mass density (g/cc) (2) T (K) (3) P (GPa)\n" BLANK_ROWS, .expected = WITH_UNITS},
    {"# 1. rho, 2. T, 3. P\n" ROWS, .expected = NAMED},
    {"# rho T P\n# 1: first 2: second 3: third\n" BLANK_ROWS, .expected = NAMED},
    {"# 1:x 2:logP\n1 0\n2 2\n", .expected = "x=1,2 | log P=1,100"},
    {"VARIABLES = \"rho\", \"T\", \"P\"\n" BLANK_ROWS, .expected = NAMED},
    {"VARIABLES=\"rho\" \"T\" \"P\"\n" BLANK_ROWS, .expected = NAMED},
    {"# rho 1000/T P\n" BLANK_ROWS, .expected = "rho=1,2.5 1000/T=10,20 | P=10,20,25,50"},
    {"# density and temperature\n" BLANK_ROWS, .expected = UNNAMED},
    {"# alpha beta delta\n" BLANK_ROWS, .expected = "alpha=1,2.5 beta=10,20 | delta=10,20,25,50"},
    {"Table 3\n2 2\n" BLANK_ROWS, .expected = UNNAMED},
    {"4\n" BLANK_ROWS, .expected = UNNAMED},
    {TITLES "1,10,10\n1,20,20\n" TITLES "2.5,10,25\n2.5,20,50\n", .expected = WITH_UNITS},
    {"a,b\n" ROWS, .expected = WITH_UNITS, .names = "rho (g/cc),T (K),P (GPa)"},
    {"Title: A test\n=====\nByte-by-byte Description of file: t\n-----\n Bytes Format Units Label "
     "Explanations\n-----\n 1-  3 F3.1 g/cc rho Density\n     of 2 kinds\n 4-  5 I2 K T "
     "Temperature\n"
     "     7 I1 [GPa] P ?Pressure (1)\n-----\nNote (1): 1 2 3\n-----\n1.010 1\n1.020 "
     "2\n2.510\n2.520 3\n",
     .expected = "rho(g/cc)=1,2.5 T(K)=10,20 | log P(GPa)=10,100,nan,1000"},

    /* Columns that are no data */
    {",rho,T,P\n0,1,10,10\n1,1,20,20\n2,2.5,10,25\n3,2.5,20,50\n", .expected = NAMED},
    {"\"rho\" \"T\" \"P\"\n\"1\" 1 10 10\n\"2\" 1 20 20\n\"3\" 2.5 10 25\n\"4\" 2.5 20 50\n",
     .expected = NAMED},
    {",0,1,2\n0,1,10,10\n1,1,20,20\n2,2.5,10,25\n3,2.5,20,50\n", UNNAMED, .notice = "only count"},
    {"rho,T,P,state\n1,10,10,gas\n1,20,20,\n2.5,10,25,\"a, b\"\n2.5,20,50,gas\n", NAMED,
     .notice = "column 4 (state) holds text"},

    /* Meanings */
    {"logT [K],ln P,phase\n0,0,1\n2,0,2\n",
     .expected = "log T(K)=1,100 | log P=1,1 integer phase=1,2"},
    {"T phase\n1 0.5\n2 1\n", .expected = "T=1,2 | phase=0.5,1"},
    {"T,logT,P (ion),P (el)\n1,0,1,2\n10,1,3,4\n",
     .expected = "T=1,10 | logT=0,1 P (ion)=1,3 P (el)=2,4"},

    /* Grids */
    {"2.5 20 50\n1 20 20\n2.5 10 25\n1 10 10\n", .expected = UNNAMED},
    {ROWS ROWS, .expected = UNNAMED},
    {"1,10,\n1,20,NaN\n2.5,10,#N/A\n2.5,20,50\n", .expected = "x=1,2.5 y=10,20 | f=nan,nan,nan,50"},
    {"1 10 10\n1 20 20\n2 10 20\n", "x=1,2 y=10,20 | f=10,20,20,nan", .notice = "x = 2, y = 20"},
    {"3 30 9\n2 20 4\n1 10 1\n", .expected = "x=1,2,3 | f=10,20,30 f2=1,4,9"},
    {"3 30 9\n1 10 1\n2 20 4\n", .expected = "x=1,2,3 | f=10,20,30 f2=1,4,9"},
    {"T,rho,P\n300,1,5\n300,2,6\n", .expected = "rho=1,2 | P=5,6"},
    {"0 0 0 1\n1 0 0 2\n0 1 0 3\n1 1 0 4\n0 0 1 5\n1 0 1 6\n0 1 1 7\n1 1 1 8\n",
     .expected = "x=0,1 y=0,1 z=0,1 | f=1,5,3,7,2,6,4,8"},
    {"P,rho,T\n10,1,10\n20,1,20\n25,2.5,10\n50,2.5,20\n", NAMED, .notice = "columns 2 and 3"},
    {"P,T,density\n10,10,1\n20,20,1\n25,10,2.5\n50,20,2.5\n", NAMED, .axes = "rho,Temp"},
    {"10,10,1\n20,20,1\n25,10,2.5\n50,20,2.5\n", UNNAMED, .axes = "3,2"},
    {"1 1 1\n9 1 2\n1 2 3\n8.99999 2 4\n1 3 5\n9 3 6\n", "x=1,9 y=1,2,3 | f=1,3,5,2,4,6",
     .notice = "line 4: x = 8.99999 was taken as 9"},
    {"1 1 1\n9 1 2\n1 2 3\n8.99999 2 4\n9 2 5\n", "x=1,8.99999,9 y=1,2 | f=1,3,nan,4,2,5",
     .notice = "1 of the 6 nodes"},

    /* Matrices */
    {",0,1,2\n0,0,1,2\n1,5,6,7\n", "x=0,1 y=0,1,2 | f=0,1,2,5,6,7", .notice = "as axes"},
    {",10,20\n1,10,20\n2.5,25,50\n", .expected = UNNAMED},
    {"10 20\n1 10 20\n2.5 25 50\n", UNNAMED, .notice = "matrix"},
    {"rho (g/cc) \\ T (K);20;10;\n1;20;10;\n2,5;50;25;\n",
     .expected = "rho(g/cc)=1,2.5 T(K)=10,20 | f=10,20,25,50"},
    {"rho/T 10 20\n1 10 20\n2.5 25 50\n", .expected = "rho=1,2.5 T=10,20 | f=10,20,25,50"},
    {"0 10 20\n1 10 20\n2.5 25 50\n", NAMED, .names = "rho,T,P", .format = "matrix"},
};

static const example refused[] = {
    {"", .expected = "empty"},
    {TITLES, .expected = "no rows of numbers"},
    {"1\n2\n3\n", .expected = "two or more"},
    {TITLES ROWS "1,20,21\n", .expected = "lines 3 and 6 both have rho = 1, T = 20"},
    {TITLES ROWS "4,10\n", .expected = "line 6: \"4,10\" has 2 cells"},
    {TITLES ROWS "4,10,1,1\n", .expected = "line 6"},
    {TITLES ROWS "Total,,105\n", .expected = "line 6: \"Total\" in column 1 (rho)"},
    {TITLES ROWS "#DIV/0!,10,1\n", .expected = "line 6: \"#DIV/0!\""},
    {"x,f,g\n1,(1.5),3\n2,(2),4\n", .expected = "line 2: \"(1.5)\" in column 2 (f)"},
    {"x,f,g\n1,1.5-,3\n2,2-,4\n", .expected = "line 2: \"1.5-\" in column 2 (f)"},
    {TITLES ROWS ",10,1\n", .expected = "line 6: rho is missing"},
    {TITLES "about 4,10,40\n" ROWS, .expected = "line 2: \"about 4,10,40\""},
    {"about 4,10,40\n" ROWS, .expected = "line 1"},
    {TITLES "4,10\n" ROWS, .expected = "line 2"},
    {TITLES "4,10,40\n4,20\n" ROWS, .expected = "line 3"},
    {"3 2\n" BLANK_ROWS, .expected = "the number of rows, which is 4"},
    {"rho,T\n" ROWS, .expected = "line 1: the titles \"rho,T\" do not match the 3 columns"},
    {"x;f\n1.000;1\n2.000;2,5\n", .expected = "use one decimal mark"},
    {"x,f\n\"1,000\",1\n\"2,000\",2\n", .expected = "line 2: the comma in \"1,000\""},
    {"1 8 1\n5 2 2\n3 9 3\n2 1 4\n4 7 5\n", .expected = "not on a grid"},
    {"1 1 1\n1 2 1\n2 3 1\n2 4 1\n3 5 1\n3 6 1\n", .expected = "not on a grid"},
    {"1 1.0e+10\n2 1.0e+10\n3 1.0e+10\n4 1.0e+10\n5 1.0e+10\n6 1.0e+10\n7 1.0e+10\n8 1.0e+10\n9 "
     "1.0e+1",
     .expected = "line 9: the file stops at \"1.0e+1\", which is shorter"},
    {",10,10\n1,10,20\n2.5,25,50\n", .expected = "line 1, the first row of a matrix"},
    {TITLES ROWS, "1 rho, 2 T, 3 P", .axes = "rho,e"},
    {TITLES ROWS, "twice", .axes = "rho,1"},
    {ROWS, "names has 2 titles", .names = "rho,T"},
};

#endif
