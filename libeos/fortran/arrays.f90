! Where the elements of an array or a section lie, so that C can use them in place.
module libeos_arrays
  use libeos_c
  implicit none
  private
  public :: MAX_RANK, array_layout, layout_of_doubles, layout_of_floats, layout_of_integers, &
    layer_count, layers_of, merge_dimensions

  integer, parameter :: MAX_RANK = 4
  integer, parameter :: address = c_intptr_t

  type :: array_layout
    logical :: given = .false., usable = .true.
    integer :: rank = 0
    integer(address) :: first = 0, extents(MAX_RANK) = 1, strides(MAX_RANK) = 0 ! in bytes
  end type

contains

  type(array_layout) function layout_of_doubles(a) result(layout)
    real(c_double), intent(in), optional, target :: a(..)
    include "layout_of.inc"
  end function

  type(array_layout) function layout_of_floats(a) result(layout)
    real(c_float), intent(in), optional, target :: a(..)
    include "layout_of.inc"
  end function

  type(array_layout) function layout_of_integers(a) result(layout)
    integer(c_int32_t), intent(in), optional, target :: a(..)
    include "layout_of.inc"
  end function

  ! `elements` are the first, then its neighbour along each dimension (itself, where it has none).
  subroutine set_strides(layout, elements)
    type(array_layout), intent(inout) :: layout
    type(c_ptr), intent(in) :: elements(:)
    integer :: d
    layout%first = transfer(elements(1), layout%first)
    do d = 2, size(elements)
      layout%strides(d - 1) = transfer(elements(d), layout%first) - layout%first
    end do
  end subroutine

  pure integer function layer_count(stack)
    type(array_layout), intent(in) :: stack
    layer_count = int(stack%extents(max(stack%rank, 1)))
  end function

  ! The sections at each index of the last dimension.
  function layers_of(stack) result(layers)
    type(array_layout), intent(in) :: stack
    type(array_layout) :: layers(layer_count(stack))
    integer :: k, last
    last = max(stack%rank, 1)
    do k = 1, size(layers)
      layers(k) = stack
      layers(k)%rank = last - 1
      layers(k)%first = stack%first + (k - 1)*stack%strides(last)
      layers(k)%extents(last) = 1
      layers(k)%strides(last) = 0
    end do
  end function

  ! Joins the dimensions that every array steps through evenly, so that batches are long.
  subroutine merge_dimensions(arrays, extents, rank)
    type(array_layout), intent(inout) :: arrays(:)
    integer(address), intent(inout) :: extents(MAX_RANK)
    integer, intent(inout) :: rank
    integer :: d, kept
    kept = 1
    do d = 2, rank
      if (extents(d) == 1) cycle
      if (extents(kept) > 1) then
        if (all(arrays%strides(d) == arrays%strides(kept)*extents(kept))) then
          extents(kept) = extents(kept)*extents(d)
          cycle
        end if
        kept = kept + 1
      end if
      extents(kept) = extents(d)
      arrays%strides(kept) = arrays%strides(d)
    end do
    rank = kept
  end subroutine
end module
