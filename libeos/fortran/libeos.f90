! libeos for Fortran. Functions that can fail return a status; eos_last_error() gives the cause.
!
! The names are those of C, whose headers give the meanings and units. Options are optional
! arguments, trailing blanks are ignored, and indices count from 1, as in EOS_FLAG_ABOVE(1). The
! member `handle` of a table, plan or model is its C pointer. gfortran keeps the length of a text
! result in static memory, so call the functions that return text from one thread at a time.
module libeos
  use libeos_c, only: EOS_SUCCESS, EOS_ERROR_ARGUMENT, EOS_ERROR_NAME, EOS_ERROR_TABLE, &
    EOS_ERROR_FILE, EOS_ERROR_FORMAT, EOS_ERROR_UNITS, EOS_ERROR_QUESTION, EOS_ERROR_OUTSIDE, &
    EOS_ERROR_MEMORY, EOS_ERROR_LIMIT, EOS_ERROR_UNAVAILABLE, EOS_ERROR_DEVICE, &
    EOS_ERROR_STOPPED, EOS_FLAG_BELOW, EOS_FLAG_ABOVE, EOS_FLAG_BAD_INPUT, EOS_FLAG_HOLE, &
    EOS_FLAG_MULTIPLE_ROOTS, EOS_FLAG_NO_ROOT, EOS_FLAG_UNSTABLE, EOS_FLAG_UNKNOWN_MATERIAL, &
    EOS_FLAG_ERROR, EOS_FLAG_WRONG_VIEW, EOS_FLAG_SUPERLUMINAL, EOS_FLAG_FLOORED
  use libeos_eval
  use libeos_model
  use libeos_path
  use libeos_plan, eos_plan_create_0_1 => eos_plan_create, eos_plan_create => eos_plan_create_0_2, &
    eos_plan_create_set_0_1 => eos_plan_create_set, eos_plan_create_set => eos_plan_create_set_0_2
  use libeos_table
  use libeos_text, only: eos_last_error, eos_version
  implicit none
  private :: eos_plan_create_0_1, eos_plan_create_set_0_1
end module
