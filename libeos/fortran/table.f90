! Tables: opening, making and saving them.
module libeos_table
  use libeos_c
  use libeos_text
  implicit none
  private
  public :: eos_table, eos_table_data, eos_table_open, eos_table_add_axis, eos_table_add_field, &
    eos_table_create, eos_table_save, eos_table_destroy, eos_table_rank, eos_table_range

  ! Assignment copies the reference, not the table: destroy only one of the copies.
  type :: eos_table
    type(c_ptr) :: handle = c_null_ptr ! the eos_table * of the C interface
  end type

  type :: variable
    character(:), allocatable :: name, units
    real(c_double), allocatable :: values(:)
    integer(c_size_t) :: extents(3) = 1
    integer(c_int32_t) :: traits = 0
    real(c_double) :: shift = 0
  end type

  ! What a table is made from: copies of its axes and fields. It is filled by subroutines, since
  ! gfortran leaks the results of functions in an array constructor.
  type :: eos_table_data
    private
    type(variable), allocatable :: axes(:), fields(:)
  end type

contains

  ! The options are those of eos_open_options. The caller destroys the table.
  integer function eos_table_open(table, path, format, material, part, units, fields, axes, names, &
                                  file_units, ion_mass, limits) result(status)
    type(eos_table), intent(out) :: table
    character(*), intent(in) :: path
    character(*), intent(in), optional :: format, material, part, units, fields, axes, names, &
      file_units, limits
    real(c_double), intent(in), optional :: ion_mass
    type(c_string), target :: held(10)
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
    options%limits = to_c(held(9), limits)
    status = c_table_open(table%handle, to_c(held(10), path), options)
  end function

  subroutine append(list, name, values, units, log, integer)
    type(variable), allocatable, intent(inout) :: list(:)
    character(*), intent(in) :: name
    real(c_double), intent(in) :: values(..)
    character(*), intent(in), optional :: units
    logical, intent(in), optional :: log, integer
    type(variable), allocatable :: longer(:)
    integer :: k
    allocate (longer(length_of(list) + 1))
    do k = 1, size(longer) - 1
      longer(k) = list(k)
    end do
    call move_alloc(longer, list)
    associate (added => list(size(list)))
      added%name = trim(name)
      added%units = ""
      if (present(units)) added%units = units
      added%traits = merge(EOS_TRAIT_LOG, 0, is_set(log)) + &
                     merge(EOS_TRAIT_INTEGER, 0, is_set(integer))
      select rank (values)
      rank (1)
        added%values = values
      rank (2)
        added%values = reshape(values, [size(values, kind=c_size_t)])
      rank (3)
        added%values = reshape(values, [size(values, kind=c_size_t)])
      end select
      if (allocated(added%values)) added%extents(:rank(values)) = shape(values, c_size_t)
    end associate
  end subroutine

  pure integer function length_of(list)
    type(variable), allocatable, intent(in) :: list(:)
    length_of = 0
    if (allocated(list)) length_of = size(list)
  end function

  ! `log` interpolates in the logarithm.
  subroutine eos_table_add_axis(data, name, nodes, units, log)
    type(eos_table_data), intent(inout) :: data
    character(*), intent(in) :: name
    real(c_double), intent(in) :: nodes(:)
    character(*), intent(in), optional :: units
    logical, intent(in), optional :: log
    call append(data%axes, name, nodes, units, log)
  end subroutine

  ! values(i, j) is at node i of the first axis and node j of the second. `integer` marks a field,
  ! such as a phase, that is never blended. The logarithm taken is that of value + shift.
  subroutine eos_table_add_field(data, name, values, units, log, integer, shift)
    type(eos_table_data), intent(inout) :: data
    character(*), intent(in) :: name
    real(c_double), intent(in) :: values(..)
    character(*), intent(in), optional :: units
    logical, intent(in), optional :: log, integer
    real(c_double), intent(in), optional :: shift
    call append(data%fields, name, values, units, log, integer)
    if (present(shift)) data%fields(size(data%fields))%shift = shift
  end subroutine

  pure logical function is_set(option)
    logical, intent(in), optional :: option
    is_set = .false.
    if (present(option)) is_set = option
  end function

  integer function describe(given, extents, held, described) result(status)
    type(variable), intent(in), target :: given
    integer(c_size_t), intent(in) :: extents(3)
    type(c_string), intent(out), target :: held(:)
    type(c_variable), intent(out) :: described
    character(160) :: shapes
    status = EOS_SUCCESS
    if (.not. allocated(given%values)) then
      status = fail(EOS_ERROR_ARGUMENT, "the values of '"//given%name// &
                    "' must be an array of rank 1, 2 or 3")
    else if (any(given%extents /= extents)) then
      write (shapes, "(2(i0, ' x '), i0, ', not ', 2(i0, ' x '), i0)") given%extents, extents
      status = fail(EOS_ERROR_ARGUMENT, "the values of '"//given%name//"' have the shape "//shapes)
    else
      described%name = to_c(held(1), given%name)
      described%units = to_c(held(2), given%units)
      described%count = product(extents)
      if (described%count > 0) described%values = c_loc(given%values)
      described%traits = given%traits
      described%shift = given%shift
    end if
  end function

  ! The caller destroys the table, which keeps nothing of the data.
  integer function eos_table_create(table, data) result(status)
    type(eos_table), intent(out) :: table
    type(eos_table_data), intent(in), target :: data
    type(c_string), target :: held(2, length_of(data%axes) + length_of(data%fields))
    type(c_variable), target :: variables(size(held, 2))
    type(c_table_data), target :: whole
    integer(c_size_t) :: grid(3)
    integer :: axes, k
    axes = length_of(data%axes)
    if (axes < 1 .or. axes > size(grid) .or. axes == size(variables)) then
      status = fail(EOS_ERROR_ARGUMENT, "a table has 1, 2 or 3 axes and at least one field")
      return
    end if
    grid = 1
    do k = 1, size(variables)
      if (k <= axes) then
        grid(k) = data%axes(k)%extents(1)
        status = describe(data%axes(k), data%axes(k)%extents, held(:, k), variables(k))
      else
        status = describe(data%fields(k - axes), grid, held(:, k), variables(k))
      end if
      if (status /= EOS_SUCCESS) return
    end do
    whole = c_table_data(c_sizeof(whole), axes, c_loc(variables(1)), size(variables) - axes, &
                         c_loc(variables(axes + 1)))
    status = c_table_create(table%handle, c_loc(whole))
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
