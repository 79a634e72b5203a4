eos_add_pytest(scripts .)
