eos_add_pytest(tables .)
