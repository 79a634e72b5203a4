eos_add_tool(eos-convert edit.c main.c repair.c)
target_link_libraries(eos-convert PRIVATE eos_cli)
