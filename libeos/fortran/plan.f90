! Plans, and the call for one point. Any number of threads may share a plan.
module libeos_plan
  use libeos_c
  use libeos_plan_options
  use libeos_table
  use libeos_text
  implicit none
  private
  public :: eos_plan, eos_plan_create, eos_plan_create_set, eos_plan_wrap, eos_plan_destroy, &
    eos_eval_point, eos_plan_input_count, eos_plan_output_count, eos_plan_input_name, &
    eos_plan_input_units, eos_plan_output_name, eos_plan_output_units, eos_plan_device, &
    eos_plan_kernel, eos_plan_log, eos_plan_describe_flags, eos_plan_create_mixture, &
    eos_plan_create_0_2, eos_plan_create_set_0_2

  ! Assignment copies the reference, not the plan: destroy only one of the copies.
  type :: eos_plan
    type(c_ptr) :: handle = c_null_ptr ! the eos_plan * of the C interface
    type(c_ptr), private :: point = c_null_ptr
    integer, private :: inputs = -1, outputs = -1
    logical, private :: owned = .false.
  end type

contains

  ! Uses a plan made in C, which stays its maker's. eos_plan_destroy frees only the wrapping.
  integer function eos_plan_wrap(plan, handle) result(status)
    type(eos_plan), intent(out) :: plan
    type(c_ptr), value :: handle
    status = c_point_create(plan%point, handle)
    if (status /= EOS_SUCCESS) return
    plan%handle = handle
    plan%inputs = int(c_plan_input_count(handle))
    plan%outputs = int(c_plan_output_count(handle))
  end function

  integer function adopt(plan, handle) result(status)
    type(eos_plan), intent(out) :: plan
    type(c_ptr), intent(in) :: handle
    status = eos_plan_wrap(plan, handle)
    plan%owned = status == EOS_SUCCESS
    if (.not. plan%owned) call c_plan_destroy(handle)
  end function

  ! The options are those of eos_plan_options. The caller destroys the plan.
  integer function eos_plan_create_0_2(plan, table, given, get, device, method, log, outside, &
                                       root, search, storage, threads, limits, floor, phases) &
    result(status)
    type(eos_plan), intent(out) :: plan
    type(eos_table), intent(in) :: table
    character(*), intent(in), optional :: given, get, device, method, log, outside, root, search, &
      storage, limits, floor, phases
    integer, intent(in), optional :: threads
    type(c_string), target :: held(TEXT_OPTIONS)
    type(c_plan_options) :: options
    type(c_ptr) :: handle
    call set_options(options, held, given, get, device, method, log, outside, root, search, &
                     storage, threads, limits, floor, phases)
    status = c_plan_create(handle, table%handle, options)
    if (status == EOS_SUCCESS) status = adopt(plan, handle)
  end function

  ! tables(k) answers the points whose material is ids(k).
  integer function eos_plan_create_set_0_2(plan, tables, ids, given, get, device, method, log, &
                                           outside, root, storage, threads, limits, floor, phases) &
    result(status)
    type(eos_plan), intent(out) :: plan
    type(eos_table), intent(in) :: tables(:)
    integer(c_int32_t), intent(in) :: ids(:)
    character(*), intent(in), optional :: given, get, device, method, log, outside, root, storage, &
      limits, floor, phases
    integer, intent(in), optional :: threads
    type(c_string), target :: held(TEXT_OPTIONS)
    type(c_plan_options) :: options
    type(c_ptr) :: handle, handles(size(tables))
    if (size(ids) /= size(tables)) then
      status = fail(EOS_ERROR_ARGUMENT, "a set needs exactly one id for each table")
      return
    end if
    call set_options(options, held, given, get, device, method, log, outside, root, &
                     storage=storage, threads=threads, limits=limits, floor=floor, &
                     phases=phases)
    handles = tables%handle
    status = c_plan_create_set(handle, size(tables, kind=c_size_t), handles, ids, options)
    if (status == EOS_SUCCESS) status = adopt(plan, handle)
  end function

  ! A linked program passes a fixed list of arguments, so a new optional one needs a new procedure.
  ! These two serve programs linked with release 0.1. The module libeos gives their names to the two
  ! above.
  integer function eos_plan_create(plan, table, given, get, device, method, log, outside, root, &
                                   search, storage, threads, limits) result(status)
    type(eos_plan), intent(out) :: plan
    type(eos_table), intent(in) :: table
    character(*), intent(in), optional :: given, get, device, method, log, outside, root, search, &
      storage, limits
    integer, intent(in), optional :: threads
    status = eos_plan_create_0_2(plan, table, given, get, device, method, log, outside, root, &
                                 search, storage, threads, limits)
  end function

  integer function eos_plan_create_set(plan, tables, ids, given, get, device, method, log, &
                                       outside, root, storage, threads, limits) result(status)
    type(eos_plan), intent(out) :: plan
    type(eos_table), intent(in) :: tables(:)
    integer(c_int32_t), intent(in) :: ids(:)
    character(*), intent(in), optional :: given, get, device, method, log, outside, root, storage, &
      limits
    integer, intent(in), optional :: threads
    status = eos_plan_create_set_0_2(plan, tables, ids, given, get, device, method, log, outside, &
                                     root, storage, threads, limits)
  end function

  ! For cells that hold all these materials at once. The mass fractions follow the given inputs.
  integer function eos_plan_create_mixture(plan, tables, given, get, mix, device, method, log, &
                                           outside, root, storage, threads, limits, floor, phases) &
    result(status)
    type(eos_plan), intent(out) :: plan
    type(eos_table), intent(in) :: tables(:)
    character(*), intent(in), optional :: given, get, mix, device, method, log, outside, root, &
      storage, limits, floor, phases
    integer, intent(in), optional :: threads
    type(c_string), target :: held(TEXT_OPTIONS), rule
    type(c_plan_options) :: options
    type(c_ptr) :: handle, handles(size(tables))
    call set_options(options, held, given, get, device, method, log, outside, root, &
                     storage=storage, threads=threads, limits=limits, floor=floor, phases=phases)
    options%mix = to_c(rule, mix)
    handles = tables%handle
    status = c_plan_create_mixture(handle, size(tables, kind=c_size_t), handles, options)
    if (status == EOS_SUCCESS) status = adopt(plan, handle)
  end function

  ! A plan that was never made is left alone.
  subroutine eos_plan_destroy(plan)
    type(eos_plan), intent(inout) :: plan
    call c_point_destroy(plan%point)
    if (plan%owned) call c_plan_destroy(plan%handle)
    plan = eos_plan()
  end subroutine

  ! Evaluates one point of a CPU plan, in the plan's order and units. Arrays of other sizes than
  ! the plan's, a plan for a GPU and one never made give NaN and EOS_FLAG_WRONG_VIEW.
  pure subroutine eos_eval_point(plan, in, out, flags, material)
    type(eos_plan), intent(in) :: plan
    real(c_double), intent(in), contiguous :: in(:)
    real(c_double), intent(out), contiguous :: out(:)
    integer(c_int32_t), intent(out), optional :: flags
    integer(c_int32_t), intent(in), optional :: material
    if (size(in) == plan%inputs .and. size(out) == plan%outputs) then
      call c_point_eval(plan%point, in, out, flags, material)
    else
      ! From its bits: with ieee_arithmetic, every call would save the floating-point state.
      out = transfer(-1_c_int64_t, 1.0_c_double)
      if (present(flags)) flags = EOS_FLAG_WRONG_VIEW
    end if
  end subroutine

  pure integer function eos_plan_input_count(plan)
    type(eos_plan), intent(in) :: plan
    eos_plan_input_count = max(plan%inputs, 0)
  end function

  pure integer function eos_plan_output_count(plan)
    type(eos_plan), intent(in) :: plan
    eos_plan_output_count = max(plan%outputs, 0)
  end function

  ! These four count from 1, and give "" for an index out of range.
  function eos_plan_input_name(plan, index) result(text)
    type(eos_plan), intent(in) :: plan
    integer, intent(in) :: index
    character(:), allocatable :: text
    call from_c(c_plan_input_name(plan%handle, index - 1_c_size_t), text)
  end function

  function eos_plan_input_units(plan, index) result(text)
    type(eos_plan), intent(in) :: plan
    integer, intent(in) :: index
    character(:), allocatable :: text
    call from_c(c_plan_input_units(plan%handle, index - 1_c_size_t), text)
  end function

  function eos_plan_output_name(plan, index) result(text)
    type(eos_plan), intent(in) :: plan
    integer, intent(in) :: index
    character(:), allocatable :: text
    call from_c(c_plan_output_name(plan%handle, index - 1_c_size_t), text)
  end function

  function eos_plan_output_units(plan, index) result(text)
    type(eos_plan), intent(in) :: plan
    integer, intent(in) :: index
    character(:), allocatable :: text
    call from_c(c_plan_output_units(plan%handle, index - 1_c_size_t), text)
  end function

  function eos_plan_device(plan) result(text)
    type(eos_plan), intent(in) :: plan
    character(:), allocatable :: text
    call from_c(c_plan_device(plan%handle), text)
  end function

  function eos_plan_kernel(plan) result(text)
    type(eos_plan), intent(in) :: plan
    character(:), allocatable :: text
    call from_c(c_plan_kernel(plan%handle), text)
  end function

  function eos_plan_log(plan) result(text)
    type(eos_plan), intent(in) :: plan
    character(:), allocatable :: text
    call from_c(c_plan_log(plan%handle), text)
  end function

  ! "ok", or words such as "below:rho|hole".
  function eos_plan_describe_flags(plan, flags) result(text)
    type(eos_plan), intent(in) :: plan
    integer(c_int32_t), intent(in) :: flags
    character(:), allocatable :: text, buffer
    integer(c_size_t) :: length
    buffer = " "
    length = c_plan_describe_flags(plan%handle, flags, buffer, 1_c_size_t)
    buffer = repeat(" ", length + 1)
    length = c_plan_describe_flags(plan%handle, flags, buffer, length + 1)
    text = buffer(:length)
  end function
end module
