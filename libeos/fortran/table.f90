! Tables: opening, making and saving them.
module libeos_table
  use libeos_c
  use libeos_text
  implicit none
  private
  public :: eos_table, eos_variable, eos_table_open, eos_table_create, eos_table_save, &
    eos_table_destroy, eos_table_rank, eos_table_range

  ! Assignment copies the reference, not the table: destroy only one of the copies.
  type :: eos_table
    type(c_ptr) :: handle = c_null_ptr ! the eos_table * of the C interface
  end type

  ! An axis or a field for eos_table_create, with its own copy of the values.
  type :: eos_variable
    private
    character(256) :: name = "", units = ""
    logical :: too_long = .false.
    real(c_double), allocatable :: values(:)
    integer(c_size_t) :: extents(3) = 1
    integer(c_int32_t) :: traits = 0
  end type

  interface eos_variable
    module procedure make_variable
  end interface

contains

  ! The options are those of eos_open_options. The caller destroys the table.
  integer function eos_table_open(table, path, format, material, part, units, fields, axes, names, &
                                  file_units, ion_mass) result(status)
    type(eos_table), intent(out) :: table
    character(*), intent(in) :: path
    character(*), intent(in), optional :: format, material, part, units, fields, axes, names, &
      file_units
    real(c_double), intent(in), optional :: ion_mass
    type(c_string), target :: held(9)
    type(c_open_options) :: options
    options%size = c_sizeof(options)
    options%format = to_c(held(1), format)
    options%material = to_c(held(2), material)
    options%part = to_c(held(3), part)
    options%units = to_c(held(4), units)
    options%fields = to_c(held(5), fields)
    options%axes = to_c(held(6), axes)
    options%names = to_c(held(7), names)
    options%file_units = to_c(held(8), file_units)
    if (present(ion_mass)) options%ion_mass = ion_mass
    status = c_table_open(table%handle, to_c(held(9), path), options)
  end function

  ! `log` interpolates in the logarithm; `labels` marks a field, such as a phase, never blended.
  type(eos_variable) function make_variable(name, values, units, log, labels) result(variable)
    character(*), intent(in) :: name
    real(c_double), intent(in) :: values(..)
    character(*), intent(in), optional :: units
    logical, intent(in), optional :: log, labels
    variable%name = name
    variable%too_long = variable%name /= name
    if (present(units)) then
      variable%units = units
      if (variable%units /= units) variable%too_long = .true.
    end if
    if (is_set(log)) variable%traits = ior(variable%traits, EOS_TRAIT_LOG)
    if (is_set(labels)) variable%traits = ior(variable%traits, EOS_TRAIT_INTEGER)
    select rank (values)
    rank (1)
      variable%values = values
    rank (2)
      variable%values = reshape(values, [size(values, kind=c_size_t)])
    rank (3)
      variable%values = reshape(values, [size(values, kind=c_size_t)])
    end select
    if (allocated(variable%values)) variable%extents(:rank(values)) = shape(values, c_size_t)
  end function

  pure logical function is_set(option)
    logical, intent(in), optional :: option
    is_set = .false.
    if (present(option)) is_set = option
  end function

  integer function check_variable(variable, extents) result(status)
    type(eos_variable), intent(in) :: variable
    integer(c_size_t), intent(in) :: extents(3)
    character(512) :: message
    status = EOS_SUCCESS
    if (variable%too_long) then
      status = fail(EOS_ERROR_LIMIT, variable%name(:40)//"...: a name or units may have at most "// &
                    "256 characters")
    else if (.not. allocated(variable%values)) then
      status = fail(EOS_ERROR_ARGUMENT, "the values of '"//trim(variable%name)// &
                    "' must be an array of rank 1, 2 or 3")
    else if (any(variable%extents /= extents)) then
      write (message, "(3a, 2(i0, ' x '), i0, a, 2(i0, ' x '), i0)") "the values of '", &
        trim(variable%name), "' have the shape ", variable%extents, ", not ", extents
      status = fail(EOS_ERROR_ARGUMENT, message)
    end if
  end function

  ! A field's value at the nodes i and j of the two axes is values(i, j). Everything is copied.
  integer function eos_table_create(table, axes, fields) result(status)
    type(eos_table), intent(out) :: table
    type(eos_variable), intent(in), target :: axes(:), fields(:)
    type(c_string), target :: held(2, size(axes) + size(fields))
    type(c_variable), target :: variables(size(axes) + size(fields) + 1)
    type(c_table_data), target :: data
    integer(c_size_t) :: grid(3)
    integer :: i
    if (size(axes) < 1 .or. size(axes) > size(grid)) then
      status = fail(EOS_ERROR_ARGUMENT, "a table has 1, 2 or 3 axes")
      return
    end if
    grid = 1
    do i = 1, size(axes)
      grid(i) = product(axes(i)%extents)
      status = add(i, axes(i), [grid(i), 1_c_size_t, 1_c_size_t])
      if (status /= EOS_SUCCESS) return
    end do
    do i = 1, size(fields)
      status = add(size(axes) + i, fields(i), grid)
      if (status /= EOS_SUCCESS) return
    end do
    data%size = c_sizeof(data)
    data%axis_count = size(axes)
    data%axes = c_loc(variables(1))
    data%field_count = size(fields)
    data%fields = c_loc(variables(size(axes) + 1))
    status = c_table_create(table%handle, c_loc(data))
  contains
    integer function add(k, variable, extents)
      integer, intent(in) :: k
      type(eos_variable), intent(in), target :: variable
      integer(c_size_t), intent(in) :: extents(3)
      add = check_variable(variable, extents)
      if (add /= EOS_SUCCESS) return
      variables(k)%name = to_c(held(1, k), variable%name)
      variables(k)%units = to_c(held(2, k), variable%units)
      variables(k)%count = product(extents)
      if (variables(k)%count > 0) variables(k)%values = c_loc(variable%values)
      variables(k)%traits = variable%traits
    end function
  end function

  ! The options are those of eos_save_options. The file appears whole or not at all.
  integer function eos_table_save(table, path, format, overwrite, compress) result(status)
    type(eos_table), intent(in) :: table
    character(*), intent(in) :: path
    character(*), intent(in), optional :: format
    logical, intent(in), optional :: overwrite, compress
    type(c_string), target :: held(2)
    type(c_save_options) :: options
    options%size = c_sizeof(options)
    options%format = to_c(held(1), format)
    options%overwrite = merge(1, 0, is_set(overwrite))
    options%compress = merge(1, 0, is_set(compress))
    status = c_table_save(table%handle, to_c(held(2), path), options)
  end function

  ! Plans made from the table stay valid. A table that is not open is left alone.
  subroutine eos_table_destroy(table)
    type(eos_table), intent(inout) :: table
    call c_table_destroy(table%handle)
    table = eos_table()
  end subroutine

  pure integer function eos_table_rank(table)
    type(eos_table), intent(in) :: table
    eos_table_rank = int(c_table_rank(table%handle))
  end function

  ! The least and greatest value of an axis or field, in the table's units.
  integer function eos_table_range(table, name, least, greatest) result(status)
    type(eos_table), intent(in) :: table
    character(*), intent(in) :: name
    real(c_double), intent(out) :: least, greatest
    type(c_string), target :: held
    status = c_table_range(table%handle, to_c(held, name), least, greatest)
  end function
end module
