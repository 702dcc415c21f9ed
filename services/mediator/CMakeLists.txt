add_subdirectory(pddl)
add_subdirectory(planner)
