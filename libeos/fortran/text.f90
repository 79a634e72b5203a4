! Strings between Fortran and C, and error messages.
module libeos_text
  use libeos_c
  implicit none
  private
  public :: c_string, to_c, from_c, fail, eos_last_error, eos_version

  ! Holds the characters for as long as C needs them.
  type :: c_string
    character(kind=c_char), allocatable :: characters(:)
  end type

contains

  ! Trailing blanks are padding. An absent text is a null pointer, which C takes as the default.
  type(c_ptr) function to_c(holder, text)
    type(c_string), intent(out), target :: holder
    character(*), intent(in), optional :: text
    to_c = c_null_ptr
    if (.not. present(text)) return
    holder%characters = transfer(trim(text)//c_null_char, c_null_char, len_trim(text) + 1)
    to_c = c_loc(holder%characters)
  end function

  subroutine from_c(address, text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable, intent(out) :: text
    character(kind=c_char), pointer :: characters(:)
    integer :: i
    if (.not. c_associated(address)) then
      text = ""
      return
    end if
    call c_f_pointer(address, characters, [c_strlen(address)])
    allocate (character(size(characters)) :: text)
    do i = 1, size(characters)
      text(i:i) = characters(i)
    end do
  end subroutine

  integer function fail(status, text)
    integer, intent(in) :: status
    character(*), intent(in) :: text
    fail = c_report(status, trim(text)//c_null_char)
  end function

  ! The cause of this thread's latest failure.
  function eos_last_error() result(text)
    character(:), allocatable :: text
    call from_c(c_last_error(), text)
  end function

  function eos_version() result(text)
    character(:), allocatable :: text
    call from_c(c_version(), text)
  end function
end module
