target_sources(eos_objects PRIVATE
  axes.c check.c consistency.c estimate.c fluid.c line_errors.c monotone.c notices.c placeholders.c
  repair.c report.c sound_speed.c spaces.c values.c)
