! Paths: a Hugoniot, isentrope, isotherm or isobar.
module libeos_path
  use libeos_c
  use libeos_plan_options
  use libeos_table
  use libeos_text
  implicit none
  private
  public :: eos_path, eos_path_create, eos_path_describe_flags

  integer, parameter :: LAST_BIT = bit_size(0_c_int32_t) - 1

  type :: flag_word
    character(:), allocatable :: text
  end type

  ! It owns its arrays, so there is nothing to destroy. up and Us are a Hugoniot's alone.
  type :: eos_path
    real(c_double), allocatable :: rho(:), T(:), P(:), e(:), up(:), Us(:)
    integer(c_int32_t), allocatable :: flags(:)
    character(:), allocatable :: speed_units
    character(:), allocatable :: message ! "" if it reached its end
    type(flag_word), private :: words(0:LAST_BIT)
  end type

  interface
    integer(c_int) function c_path_create(path, table, kind, from, to, points, options) &
      bind(C, name="eos_path_create")
      import
      type(c_ptr), intent(out) :: path
      type(c_ptr), value :: table, kind, from, to
      integer(c_size_t), value :: points
      type(c_plan_options), intent(in) :: options
    end function

    subroutine c_path_destroy(path) bind(C, name="eos_path_destroy")
      import
      type(c_ptr), value :: path
    end subroutine

    type(c_ptr) function c_path_column(path, index) bind(C, name="eos_path_column")
      import
      type(c_ptr), value :: path
      integer(c_size_t), value :: index
    end function

    type(c_ptr) function c_path_flags(path) bind(C, name="eos_path_flags")
      import
      type(c_ptr), value :: path
    end function

    integer(c_size_t) function c_path_describe_flags(path, flags, text, size) &
      bind(C, name="eos_path_describe_flags")
      import
      type(c_ptr), value :: path
      integer(c_int32_t), value :: flags
      character(kind=c_char), intent(out) :: text(*)
      integer(c_size_t), value :: size
    end function

    type(c_ptr) function c_path_message(path) bind(C, name="eos_path_message")
      import
      type(c_ptr), value :: path
    end function
  end interface

contains

  ! The arguments are those of eos_path_create in C, and of eos_plan_options.
  integer function eos_path_create(path, table, kind, from, to, points, method, log, outside, &
                                   root, storage, limits, floor, phases) result(status)
    type(eos_path), intent(out) :: path
    type(eos_table), intent(in) :: table
    character(*), intent(in) :: kind, from, to
    integer, intent(in), optional :: points
    character(*), intent(in), optional :: method, log, outside, root, storage, limits, floor, phases
    type(c_string), target :: held(TEXT_OPTIONS), texts(3)
    type(c_plan_options) :: options
    type(c_ptr) :: handle
    integer(c_size_t) :: rows
    integer(c_int32_t), pointer :: flags(:)
    character(:), allocatable :: units
    integer :: bit
    rows = 0
    if (present(points)) rows = points
    call set_options(options, held, method=method, log=log, outside=outside, root=root, &
                     storage=storage, limits=limits, floor=floor, &
                     phases=phases)
    status = c_path_create(handle, table%handle, to_c(texts(1), kind), to_c(texts(2), from), &
                           to_c(texts(3), to), rows, options)
    if (status /= EOS_SUCCESS) return
    call copy_column(handle, 0, path%rho, units)
    call copy_column(handle, 1, path%T, units)
    call copy_column(handle, 2, path%P, units)
    call copy_column(handle, 3, path%e, units)
    call copy_column(handle, 4, path%up, units)
    call copy_column(handle, 5, path%Us, path%speed_units)
    call c_f_pointer(c_path_flags(handle), flags, shape(path%rho))
    path%flags = flags
    do bit = 0, LAST_BIT
      call copy_word(handle, ibset(0_c_int32_t, bit), path%words(bit)%text)
    end do
    call from_c(c_path_message(handle), path%message)
    call c_path_destroy(handle)
  end function

  ! "ok", or words such as "below:T|hole", for the flags of a row.
  function eos_path_describe_flags(path, flags) result(text)
    type(eos_path), intent(in) :: path
    integer(c_int32_t), intent(in) :: flags
    character(:), allocatable :: text
    integer :: bit
    text = ""
    do bit = 0, LAST_BIT
      if (.not. btest(flags, bit)) cycle
      if (text /= "") text = text//"|"
      if (allocated(path%words(bit)%text)) then
        text = text//path%words(bit)%text
      else
        text = text//"?" ! the path was never made
      end if
    end do
    if (flags == 0) text = "ok"
  end function

  subroutine copy_word(handle, flag, word)
    type(c_ptr), intent(in) :: handle
    integer(c_int32_t), intent(in) :: flag
    character(:), allocatable, intent(out) :: word
    integer(c_size_t) :: length
    word = " "
    length = c_path_describe_flags(handle, flag, word, 1_c_size_t)
    word = repeat(" ", length + 1)
    length = c_path_describe_flags(handle, flag, word, length + 1)
    word = word(:length)
  end subroutine

  subroutine copy_column(handle, index, copy, units)
    type(c_ptr), intent(in) :: handle
    integer, intent(in) :: index
    real(c_double), allocatable, intent(out) :: copy(:)
    character(:), allocatable, intent(out) :: units
    type(c_ptr) :: address
    type(c_variable), pointer :: column
    real(c_double), pointer :: values(:)
    units = ""
    address = c_path_column(handle, int(index, c_size_t))
    if (.not. c_associated(address)) return
    call c_f_pointer(address, column)
    call c_f_pointer(column%values, values, [column%count])
    copy = values
    call from_c(column%units, units)
  end subroutine
end module
