! The body of the layout_of functions, the same for every type of element.
integer(address) :: i(MAX_RANK), n(MAX_RANK) ! the first index, and the next
if (.not. present(a)) return
layout%given = .true.
layout%usable = rank(a) <= MAX_RANK
if (.not. layout%usable) return
layout%rank = rank(a)
layout%extents(:rank(a)) = shape(a, address)
layout%usable = all(layout%extents >= 0)
if (any(layout%extents <= 0)) return
! The bounds should be 1, but gfortran passes its temporaries with 0.
select rank (a)
rank (0)
  call set_strides(layout, [c_loc(a)])
rank (1)
  i(:1) = lbound(a, kind=address)
  n(:1) = min(i(:1) + 1, ubound(a, kind=address))
  call set_strides(layout, [c_loc(a(i(1))), c_loc(a(n(1)))])
rank (2)
  i(:2) = lbound(a, kind=address)
  n(:2) = min(i(:2) + 1, ubound(a, kind=address))
  call set_strides(layout, [c_loc(a(i(1), i(2))), &
                            c_loc(a(n(1), i(2))), &
                            c_loc(a(i(1), n(2)))])
rank (3)
  i(:3) = lbound(a, kind=address)
  n(:3) = min(i(:3) + 1, ubound(a, kind=address))
  call set_strides(layout, [c_loc(a(i(1), i(2), i(3))), &
                            c_loc(a(n(1), i(2), i(3))), &
                            c_loc(a(i(1), n(2), i(3))), &
                            c_loc(a(i(1), i(2), n(3)))])
rank (4)
  i(:4) = lbound(a, kind=address)
  n(:4) = min(i(:4) + 1, ubound(a, kind=address))
  call set_strides(layout, [c_loc(a(i(1), i(2), i(3), i(4))), &
                            c_loc(a(n(1), i(2), i(3), i(4))), &
                            c_loc(a(i(1), n(2), i(3), i(4))), &
                            c_loc(a(i(1), i(2), n(3), i(4))), &
                            c_loc(a(i(1), i(2), i(3), n(4)))])
end select
