# eos_add_manual(tool summary [command]): a man page, from what "tool [command] --help" prints.
function(eos_add_manual tool summary)
  if(NOT TARGET eos_make_manual)
    return()
  endif()
  string(JOIN - name ${tool} ${ARGN})
  string(TIMESTAMP date %Y-%m-%d UTC)
  set(page "${PROJECT_BINARY_DIR}/share/man/man1/${name}.1")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/man/man1")
  add_custom_command(OUTPUT "${page}" DEPENDS ${tool} eos_make_manual VERBATIM
    COMMAND ${tool} ${ARGN} --help | $<TARGET_FILE:eos_make_manual>
            ${name} "${summary}" ${PROJECT_VERSION} ${date} "${page}")
  add_custom_target(${name}-manual ALL DEPENDS "${page}")
  if(EOS_INSTALL)
    install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT libeos_tools)
  endif()
endfunction()

eos_add_subfolders()
