#include "cli/engine_flags.h"

#include <algorithm>
#include <limits>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/request_limits.h"

namespace diorama::cli {

Parameter EngineFlag() {
  return {"--engine", "LIST", "Which of navmesh,colliders,spawns,lights to add to the GLB, or all"};
}

Parameter AgentRadiusFlag() {
  return {"--agent-radius", "METRES", "How far the navmesh keeps from things; 0.2 by default"};
}

Parameter MaxTrianglesFlag() {
  return {"--max-triangles", "N", "Simplify the GLB until it draws no more"};
}

absl::StatusOr<v1::EngineOptions> ReadEngineFlags(const Arguments& arguments) {
  const std::vector<std::string> choices = {"navmesh", "colliders", "spawns", "lights", "all"};
  const std::vector<std::string> names = arguments.List("--engine");
  for (const std::string& name : names) {
    if (std::ranges::count(choices, name) > 0) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("--engine ", Quoted(name), " is unknown", SuggestOrList(name, choices)));
  }
  const auto wants = [&](const char* name) {
    return std::ranges::count(names, name) + std::ranges::count(names, "all") > 0;
  };
  v1::EngineOptions options;
  options.set_navmesh(wants("navmesh"));
  options.set_colliders(wants("colliders"));
  options.set_spawn_points(wants("spawns"));
  options.set_lights(wants("lights"));
  ASSIGN_OR_RETURN(const int64_t triangles,
                   arguments.Integer("--max-triangles", 1, std::numeric_limits<int32_t>::max(), 0));
  options.set_max_triangles(triangles);
  double radius = 0;
  if (!absl::SimpleAtod(arguments.Text("--agent-radius", "0"), &radius)) {
    return absl::InvalidArgumentError("--agent-radius needs a number of metres, like 0.3");
  }
  options.set_agent_radius(radius);
  RETURN_IF_ERROR(pipeline::ValidateEngineOptions(options));
  return options;
}

}  // namespace diorama::cli
