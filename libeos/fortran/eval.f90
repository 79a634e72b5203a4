! The batch call, on arrays and sections where they lie.
module libeos_eval
  use libeos_arrays
  use libeos_c
  use libeos_plan
  use libeos_text
  implicit none
  private
  public :: eos_eval, eos_eval_mixture

  integer, parameter :: MAX_ARRAYS = 16

  ! status = eos_eval(plan, inputs..., outputs..., [flags=], [materials=])
  ! The arrays have one shape; a scalar input or material stands for every point. They are arguments
  ! themselves, not a list of addresses, so that the caller's compiler knows which may change.
  ! flags and materials are 32-bit integers. Sections are used where they lie. A component, such as
  ! particles%rho, works too, but gfortran copies it in and out.
  interface eos_eval
    module procedure eval_doubles, eval_floats
  end interface

  ! status = eos_eval_mixture(plan, first, second, fractions, results, [flags])
  ! The same for any number of materials and outputs, along the last dimension of those two,
  ! as in fractions(nx, ny, 16).
  interface eos_eval_mixture
    module procedure eval_mixture_doubles, eval_mixture_floats
  end interface

contains

  integer function eval_doubles(plan, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, &
                                a15, a16, flags, materials) result(status)
    use libeos_arrays, only: layout_of => layout_of_doubles
    integer, parameter :: wp = c_double, element_type = EOS_TYPE_DOUBLE
    include "eval.inc"
  end function

  integer function eval_floats(plan, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, &
                               a15, a16, flags, materials) result(status)
    use libeos_arrays, only: layout_of => layout_of_floats
    integer, parameter :: wp = c_float, element_type = EOS_TYPE_FLOAT
    include "eval.inc"
  end function

  integer function eval_mixture_doubles(plan, first, second, fractions, results, flags) &
    result(status)
    type(eos_plan), intent(in) :: plan
    real(c_double), dimension(..), intent(in), target :: first, second, fractions
    real(c_double), intent(out), target :: results(..)
    integer(c_int32_t), intent(out), optional, target :: flags(..)
    status = run_stacks(plan, [layout_of_doubles(first), layout_of_doubles(second)], &
                        layout_of_doubles(fractions), layout_of_doubles(results), &
                        layout_of_integers(flags), EOS_TYPE_DOUBLE)
  end function

  integer function eval_mixture_floats(plan, first, second, fractions, results, flags) &
    result(status)
    type(eos_plan), intent(in) :: plan
    real(c_float), dimension(..), intent(in), target :: first, second, fractions
    real(c_float), intent(out), target :: results(..)
    integer(c_int32_t), intent(out), optional, target :: flags(..)
    status = run_stacks(plan, [layout_of_floats(first), layout_of_floats(second)], &
                        layout_of_floats(fractions), layout_of_floats(results), &
                        layout_of_integers(flags), EOS_TYPE_FLOAT)
  end function

  integer function run_stacks(plan, given, fractions, results, flags, element_type) result(status)
    type(eos_plan), intent(in) :: plan
    type(array_layout), intent(in) :: given(2), fractions, results, flags
    integer, intent(in) :: element_type
    type(array_layout) :: arrays(eos_plan_input_count(plan) + eos_plan_output_count(plan) + 2)
    character(256) :: message
    if (.not. (fractions%usable .and. results%usable)) then
      status = fail(EOS_ERROR_ARGUMENT, "the array fractions or results has an assumed size or "// &
                    "more than 4 dimensions; pass a section of it")
    else if (eos_plan_input_count(plan) < 3) then
      status = fail(EOS_ERROR_ARGUMENT, "the plan is not a mixture's")
    else if (layer_count(fractions) /= eos_plan_input_count(plan) - 2 .or. &
             layer_count(results) /= eos_plan_output_count(plan)) then
      write (message, "(4(a, i0))") "the plan takes ", eos_plan_input_count(plan) - 2, &
        " fractions and gives ", eos_plan_output_count(plan), &
        " results, but their last dimensions are ", layer_count(fractions), " and ", &
        layer_count(results)
      status = fail(EOS_ERROR_ARGUMENT, message)
    else
      arrays = [given, layers_of(fractions), layers_of(results), flags, array_layout()]
      status = eval_arrays(plan, arrays, element_type)
    end if
  end function

  integer function check_count(plan, arrays) result(status)
    type(eos_plan), intent(in) :: plan
    type(array_layout), intent(in) :: arrays(:)
    character(256) :: message
    integer :: needed
    status = EOS_SUCCESS
    needed = eos_plan_input_count(plan) + eos_plan_output_count(plan)
    if (needed == 0) then
      status = fail(EOS_ERROR_ARGUMENT, "the plan has not been made, or has been destroyed")
    else if (needed > MAX_ARRAYS) then
      write (message, "(2(a, i0), a)") "the plan has ", needed, &
        " inputs and outputs, and eos_eval takes ", MAX_ARRAYS, &
        "; split it, or use eos_eval_point or eos_eval_mixture"
      status = fail(EOS_ERROR_LIMIT, message)
    else if (count(arrays(:MAX_ARRAYS)%given) /= needed .or. .not. all(arrays(:needed)%given)) then
      write (message, "(3(a, i0))") "the plan takes ", eos_plan_input_count(plan), &
        " inputs and then ", eos_plan_output_count(plan), " outputs, but the arrays number ", &
        count(arrays(:MAX_ARRAYS)%given)
      status = fail(EOS_ERROR_ARGUMENT, message)
    end if
  end function

  subroutine get_name(plan, k, count, name)
    type(eos_plan), intent(in) :: plan
    integer, intent(in) :: k, count
    character(:), allocatable, intent(out) :: name
    if (k == count - 1) then
      name = "flags"
    else if (k == count) then
      name = "materials"
    else if (k <= eos_plan_input_count(plan)) then
      call from_c(c_plan_input_name(plan%handle, k - 1_c_size_t), name)
    else
      call from_c(c_plan_output_name(plan%handle, k - 1_c_size_t - eos_plan_input_count(plan)), &
                  name)
    end if
  end subroutine

  character(128) function shape_text(array) result(text)
    type(array_layout), intent(in) :: array
    text = "a scalar"
    if (array%rank > 0) write (text, "('of shape ', *(i0, :, ' x '))") array%extents(:array%rank)
  end function

  ! Every array must be like the first output.
  integer function check_shapes(plan, arrays) result(status)
    type(eos_plan), intent(in) :: plan
    type(array_layout), intent(in) :: arrays(:)
    character(:), allocatable :: name, other
    integer :: k, model
    model = eos_plan_input_count(plan) + 1
    status = EOS_SUCCESS
    k = findloc(arrays%usable, .false., 1)
    if (k > 0) then
      call get_name(plan, k, size(arrays), name)
      status = fail(EOS_ERROR_ARGUMENT, "the array for "//name//" has an assumed size or more "// &
                    "than 4 dimensions; pass a section of it")
      return
    end if
    do k = 1, size(arrays)
      if (.not. arrays(k)%given) cycle
      if (arrays(k)%rank == 0 .and. (k < model .or. k == size(arrays))) cycle
      if (arrays(k)%rank == arrays(model)%rank .and. &
          all(arrays(k)%extents == arrays(model)%extents)) cycle
      call get_name(plan, k, size(arrays), name)
      call get_name(plan, model, size(arrays), other)
      status = fail(EOS_ERROR_ARGUMENT, "the array for "//name//" is "// &
                    trim(shape_text(arrays(k)))//", but that for "//other//" is "// &
                    shape_text(arrays(model)))
      return
    end do
  end function

  ! One batch along the first dimension, at this index (from 0) in the others.
  integer function eval_row(plan, arrays, element_type, length, index) result(status)
    type(eos_plan), intent(in) :: plan
    type(array_layout), intent(in) :: arrays(:)
    integer, intent(in) :: element_type
    integer(c_intptr_t), intent(in) :: length, index(2:)
    type(c_array), target :: rows(size(arrays))
    type(c_batch), target :: batch
    integer :: k, at_flags, at_materials
    at_flags = size(arrays) - 1
    at_materials = size(arrays)
    do k = 1, size(arrays)
      rows(k)%data = transfer(arrays(k)%first + sum(index*arrays(k)%strides(2:size(index) + 1)), &
                              c_null_ptr)
      rows(k)%stride = arrays(k)%strides(1)
      rows(k)%type = element_type
    end do
    batch = c_batch(c_sizeof(batch), length, c_loc(rows(1)), &
                    c_loc(rows(eos_plan_input_count(plan) + 1)), &
                    rows(at_flags)%data, rows(at_flags)%stride, &
                    rows(at_materials)%data, rows(at_materials)%stride)
    if (.not. arrays(at_flags)%given) batch%flags_stride = c_sizeof(0_c_int32_t)
    status = c_eval_batch(plan%handle, c_loc(batch))
  end function

  ! The last two arrays are the flags and the materials.
  integer function eval_arrays(plan, arrays, element_type) result(status)
    type(eos_plan), intent(in) :: plan
    type(array_layout), intent(inout) :: arrays(:)
    integer, intent(in) :: element_type
    integer(c_intptr_t) :: extents(MAX_RANK), index(MAX_RANK), row
    integer :: rank, d
    logical :: outside
    status = check_shapes(plan, arrays)
    if (status /= EOS_SUCCESS) return
    extents = arrays(eos_plan_input_count(plan) + 1)%extents
    rank = arrays(eos_plan_input_count(plan) + 1)%rank
    if (any(extents == 0)) return
    call merge_dimensions(arrays, extents, rank)
    outside = .false.
    do row = 0, product(extents(2:rank)) - 1
      do d = 2, rank
        index(d) = mod(row/product(extents(2:d - 1)), extents(d))
      end do
      status = eval_row(plan, arrays, element_type, extents(1), index(2:rank))
      outside = outside .or. status == EOS_ERROR_OUTSIDE
      if (status /= EOS_SUCCESS .and. status /= EOS_ERROR_OUTSIDE) return
    end do
    ! The message from C counts the points of one row only.
    if (outside .and. rank > 1) &
      status = fail(EOS_ERROR_OUTSIDE, "points are outside the table where the policy is error")
  end function
end module
