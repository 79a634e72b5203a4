target_sources(eos_objects PRIVATE
  coexistence.c free_energy.c guesses.c notes.c review.c saturation.c single_phase.c)
