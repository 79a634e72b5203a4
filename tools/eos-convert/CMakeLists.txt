eos_add_tool(eos-convert edit.c main.c repair.c)
target_link_libraries(eos-convert PRIVATE eos_cli)
eos_add_manual(eos-convert "convert equation-of-state tables to HDF5 or CSV")
