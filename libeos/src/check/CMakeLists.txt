target_sources(eos_objects PRIVATE
  check.c estimate.c line_errors.c monotone.c repair.c report.c thermodynamics.c values.c)
