target_sources(eos_objects PRIVATE
  check.c consistency.c estimate.c line_errors.c monotone.c repair.c report.c sound_speed.c values.c)
