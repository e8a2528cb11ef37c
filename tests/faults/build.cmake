# The layer that injects faults, and a program that runs a command once for each place where one can strike.
set(faults_folder ${CMAKE_CURRENT_BINARY_DIR}/faults)
configure_file(${CMAKE_CURRENT_LIST_DIR}/VkLayer_wavegrid_faults.json ${faults_folder}/VkLayer_wavegrid_faults.json
               COPYONLY)

file(GLOB layer_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/layer*.c)
add_library(fault_layer MODULE ${layer_sources})
target_include_directories(fault_layer PRIVATE ${Vulkan_INCLUDE_DIRS})
target_compile_options(fault_layer PRIVATE -Wall -O1)
# Its counts must outlast an instance.
target_link_options(fault_layer PRIVATE LINKER:-z,nodelete)

add_library(fault_sweep_main OBJECT ${PROJECT_SOURCE_DIR}/src/app/main.c)
target_compile_definitions(fault_sweep_main PRIVATE main=wavegrid_main)
target_link_libraries(fault_sweep_main PRIVATE wavegrid_app)
set_target_properties(fault_sweep_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_executable(fault_sweep ${CMAKE_CURRENT_LIST_DIR}/sweep.c)
target_link_libraries(fault_sweep PRIVATE fault_sweep_main wavegrid_app)

set_target_properties(fault_layer fault_sweep PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${faults_folder}
                                                         RUNTIME_OUTPUT_DIRECTORY ${faults_folder})
