eos_add_tool(eos-query answers.c main.c question.c sample.c)
target_link_libraries(eos-query PRIVATE eos_cli)
eos_add_manual(eos-query "interpolate an equation-of-state table")
