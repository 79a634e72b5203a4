! The C interface, member for member. Programs use the module libeos instead.
module libeos_c
  use, intrinsic :: iso_c_binding
  implicit none

  integer, parameter :: EOS_SUCCESS = 0, EOS_ERROR_ARGUMENT = 1, EOS_ERROR_NAME = 2, &
    EOS_ERROR_TABLE = 3, EOS_ERROR_FILE = 4, EOS_ERROR_FORMAT = 5, EOS_ERROR_UNITS = 6, &
    EOS_ERROR_QUESTION = 7, EOS_ERROR_OUTSIDE = 8, EOS_ERROR_MEMORY = 9, EOS_ERROR_LIMIT = 10, &
    EOS_ERROR_UNAVAILABLE = 11, EOS_ERROR_DEVICE = 12, EOS_ERROR_STOPPED = 13

  ! The first two are indexed by the position in `given`.
  integer(c_int32_t), parameter :: EOS_FLAG_BELOW(3) = [1, 4, 16], EOS_FLAG_ABOVE(3) = [2, 8, 32], &
    EOS_FLAG_BAD_INPUT = 2**8, EOS_FLAG_HOLE = 2**9, EOS_FLAG_MULTIPLE_ROOTS = 2**10, &
    EOS_FLAG_NO_ROOT = 2**11, EOS_FLAG_UNSTABLE = 2**12, EOS_FLAG_UNKNOWN_MATERIAL = 2**13, &
    EOS_FLAG_ERROR = 2**14, EOS_FLAG_WRONG_VIEW = 2**15, EOS_FLAG_SUPERLUMINAL = 2**16, &
    EOS_FLAG_FLOORED = 2**17

  integer(c_int), parameter :: EOS_TYPE_DOUBLE = 0, EOS_TYPE_FLOAT = 1, EOS_ORDER_FORTRAN = 1, &
    EOS_TRAIT_LOG = 1, EOS_TRAIT_INTEGER = 2

  type, bind(C) :: c_open_options
    integer(c_size_t) :: size = 0
    type(c_ptr) :: format = c_null_ptr, material = c_null_ptr, part = c_null_ptr, &
      units = c_null_ptr, fields = c_null_ptr, axes = c_null_ptr, names = c_null_ptr, &
      file_units = c_null_ptr
    real(c_double) :: ion_mass = 0
    type(c_ptr) :: limits = c_null_ptr
  end type

  type, bind(C) :: c_save_options
    integer(c_size_t) :: size = 0
    type(c_ptr) :: format = c_null_ptr
    integer(c_int) :: overwrite = 0, compress = 0
    type(c_funptr) :: progress = c_null_funptr
    type(c_ptr) :: context = c_null_ptr
  end type

  type, bind(C) :: c_variable
    type(c_ptr) :: name = c_null_ptr, units = c_null_ptr, values = c_null_ptr
    integer(c_size_t) :: count = 0
    integer(c_int32_t) :: traits = 0
    real(c_double) :: shift = 0
    type(c_ptr) :: title = c_null_ptr
  end type

  type, bind(C) :: c_table_data
    integer(c_size_t) :: size = 0, axis_count = 0
    type(c_ptr) :: axes = c_null_ptr
    integer(c_size_t) :: field_count = 0
    type(c_ptr) :: fields = c_null_ptr
    integer(c_size_t) :: note_count = 0
    type(c_ptr) :: notes = c_null_ptr
    integer(c_int) :: order = EOS_ORDER_FORTRAN
  end type

  type, bind(C) :: c_plan_options
    integer(c_size_t) :: size = 0
    type(c_ptr) :: given = c_null_ptr, get = c_null_ptr, device = c_null_ptr, method = c_null_ptr, &
      log = c_null_ptr, outside = c_null_ptr, root = c_null_ptr, search = c_null_ptr, &
      storage = c_null_ptr
    integer(c_int) :: threads = 0
    type(c_ptr) :: limits = c_null_ptr
    type(c_ptr) :: floor = c_null_ptr
    type(c_ptr) :: mix = c_null_ptr
    type(c_ptr) :: phases = c_null_ptr
  end type

  type, bind(C) :: c_array
    type(c_ptr) :: data
    integer(c_ptrdiff_t) :: stride
    integer(c_int) :: type
  end type

  type, bind(C) :: c_batch
    integer(c_size_t) :: size = 0, count = 0
    type(c_ptr) :: in = c_null_ptr, out = c_null_ptr, flags = c_null_ptr
    integer(c_ptrdiff_t) :: flags_stride = 0
    type(c_ptr) :: materials = c_null_ptr
    integer(c_ptrdiff_t) :: materials_stride = 0
    type(c_ptr) :: counts = c_null_ptr, stream = c_null_ptr
  end type

  type, bind(C) :: eos_state
    real(c_double) :: rho, T, P, e, s, h, cs, gruneisen, cv, dP_drho, dP_de
    integer(c_int32_t) :: flags
  end type

  abstract interface
    type(c_ptr) function c_get_text() bind(C)
      import
    end function

    pure integer(c_size_t) function c_get_count(object) bind(C)
      import
      type(c_ptr), value :: object
    end function

    type(c_ptr) function c_get_item(object, index) bind(C)
      import
      type(c_ptr), value :: object
      integer(c_size_t), value :: index
    end function
  end interface

  procedure(c_get_text), bind(C, name="eos_last_error") :: c_last_error
  procedure(c_get_text), bind(C, name="eos_version") :: c_version
  procedure(c_get_count), bind(C, name="strlen") :: c_strlen
  procedure(c_get_count), bind(C, name="eos_table_rank") :: c_table_rank
  procedure(c_get_count), bind(C, name="eos_plan_input_count") :: c_plan_input_count
  procedure(c_get_count), bind(C, name="eos_plan_output_count") :: c_plan_output_count
  procedure(c_get_item), bind(C, name="eos_plan_input_name") :: c_plan_input_name
  procedure(c_get_item), bind(C, name="eos_plan_input_units") :: c_plan_input_units
  procedure(c_get_item), bind(C, name="eos_plan_output_name") :: c_plan_output_name
  procedure(c_get_item), bind(C, name="eos_plan_output_units") :: c_plan_output_units

  ! Each is written out: given one by a procedure statement, gfortran 12 forgets `value` at a
  ! module's second call of it.
  interface
    subroutine c_table_destroy(object) bind(C, name="eos_table_destroy")
      import
      type(c_ptr), value :: object
    end subroutine

    subroutine c_plan_destroy(object) bind(C, name="eos_plan_destroy")
      import
      type(c_ptr), value :: object
    end subroutine

    subroutine c_point_destroy(object) bind(C, name="eos_point_destroy")
      import
      type(c_ptr), value :: object
    end subroutine

    subroutine c_model_destroy(object) bind(C, name="eos_model_destroy")
      import
      type(c_ptr), value :: object
    end subroutine

    subroutine c_states_destroy(object) bind(C, name="eos_states_destroy")
      import
      type(c_ptr), value :: object
    end subroutine
  end interface

  interface
    integer(c_int) function c_report(status, text) bind(C, name="eos_detail_report")
      import
      integer(c_int), value :: status
      character(kind=c_char), intent(in) :: text(*)
    end function

    integer(c_int) function c_table_open(table, path, options) bind(C, name="eos_table_open")
      import
      type(c_ptr), intent(out) :: table
      type(c_ptr), value :: path
      type(c_open_options), intent(in) :: options
    end function

    integer(c_int) function c_table_create(table, data) bind(C, name="eos_table_create")
      import
      type(c_ptr), intent(out) :: table
      type(c_ptr), value :: data
    end function

    integer(c_int) function c_table_save(table, path, options) bind(C, name="eos_table_save")
      import
      type(c_ptr), value :: table, path
      type(c_save_options), intent(in) :: options
    end function

    integer(c_int) function c_table_range(table, name, least, greatest) &
        bind(C, name="eos_table_range")
      import
      type(c_ptr), value :: table, name
      real(c_double), intent(out) :: least, greatest
    end function

    integer(c_int) function c_plan_create(plan, table, options) bind(C, name="eos_plan_create")
      import
      type(c_ptr), intent(out) :: plan
      type(c_ptr), value :: table
      type(c_plan_options), intent(in) :: options
    end function

    integer(c_int) function c_plan_create_mixture(plan, count, tables, options) &
        bind(C, name="eos_plan_create_mixture")
      import
      type(c_ptr), intent(out) :: plan
      integer(c_size_t), value :: count
      type(c_ptr), intent(in) :: tables(*)
      type(c_plan_options), intent(in) :: options
    end function

    integer(c_int) function c_plan_create_set(plan, count, tables, ids, options) &
        bind(C, name="eos_plan_create_set")
      import
      type(c_ptr), intent(out) :: plan
      integer(c_size_t), value :: count
      type(c_ptr), intent(in) :: tables(*)
      integer(c_int32_t), intent(in) :: ids(*)
      type(c_plan_options), intent(in) :: options
    end function

    type(c_ptr) function c_plan_log(plan) bind(C, name="eos_plan_log")
      import
      type(c_ptr), value :: plan
    end function

    type(c_ptr) function c_plan_device(plan) bind(C, name="eos_plan_device")
      import
      type(c_ptr), value :: plan
    end function

    type(c_ptr) function c_plan_kernel(plan) bind(C, name="eos_plan_kernel")
      import
      type(c_ptr), value :: plan
    end function

    integer(c_size_t) function c_plan_describe_flags(plan, flags, text, size) &
        bind(C, name="eos_plan_describe_flags")
      import
      type(c_ptr), value :: plan
      integer(c_int32_t), value :: flags
      character(kind=c_char), intent(out) :: text(*)
      integer(c_size_t), value :: size
    end function

    integer(c_int) function c_eval_batch(plan, batch) bind(C, name="eos_eval_batch")
      import
      type(c_ptr), value :: plan, batch
    end function

    integer(c_int) function c_point_create(point, plan) bind(C, name="eos_point_create")
      import
      type(c_ptr), intent(out) :: point
      type(c_ptr), value :: plan
    end function

    pure subroutine c_point_eval(point, in, out, flags, material) bind(C, name="eos_point_eval")
      import
      type(c_ptr), value :: point
      real(c_double), intent(in) :: in(*)
      real(c_double), intent(out) :: out(*)
      integer(c_int32_t), intent(out), optional :: flags
      integer(c_int32_t), intent(in), optional :: material
    end subroutine

    integer(c_int) function c_model_create(model, table, options) bind(C, name="eos_model_create")
      import
      type(c_ptr), intent(out) :: model
      type(c_ptr), value :: table
      type(c_plan_options), intent(in) :: options
    end function

    integer(c_int) function c_model_open(model, path, options) bind(C, name="eos_model_open")
      import
      type(c_ptr), intent(out) :: model
      type(c_ptr), value :: path, options
    end function

    integer(c_int) function c_model_get_plan(model, given, plan) bind(C, name="eos_model_get_plan")
      import
      type(c_ptr), value :: model, given
      type(c_ptr), intent(out) :: plan
    end function

    integer(c_int) function c_states_create(states, model) bind(C, name="eos_states_create")
      import
      type(c_ptr), intent(out) :: states
      type(c_ptr), value :: model
    end function

    pure subroutine c_states_eval(states, call, in, state) bind(C, name="eos_states_eval")
      import
      type(c_ptr), value :: states
      integer(c_int), value :: call
      real(c_double), intent(in) :: in(*)
      type(eos_state), intent(out) :: state
    end subroutine
  end interface
end module
