target_sources(eos_objects PRIVATE fluid.cu general.cu plan.cpp rank2.cu rank3.cu staging.cpp)
target_sources(eos_objects PRIVATE mixture.cu pointwise.cu)

# A tuned kernel that spills has outgrown its launch bounds, which has cost 7% of its speed.
if(EOS_WERROR)
  set_source_files_properties(rank2.cu rank3.cu fluid.cu general.cu TARGET_DIRECTORY eos_objects
    PROPERTIES COMPILE_OPTIONS "-Xptxas=--warn-on-spills,--warning-as-error")
endif()
eos_build_files_quickly(general.cu mixture.cu pointwise.cu rank3.cu)
