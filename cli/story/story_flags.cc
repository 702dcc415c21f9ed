#include "cli/story/story_flags.h"

#include <string>

#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama::cli {

absl::StatusOr<pddl::Source> ReadPddlFile(const std::string& path, size_t most) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, most);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  ASSIGN_OR_RETURN(std::string text, DecodeFile(*bytes, path));
  return pddl::Source{path, std::move(text)};
}

Parameters StoryParameters(const Parameters& more) {
  const Parameters shared = {
      {.name = "DOMAIN", .help = "A PDDL domain file", .required = true},
      {.name = "PROBLEM", .help = "A PDDL problem file", .required = true},
      {"--player", "NAME", "Who the player is (default: the X of the problem's (player X))"},
      {"--policy", "LIST",
       "What to try when an action breaks the plan, in order (default: "
       "accommodate,revise,intervene)"},
      {"--budget", "N", "The work that each policy may spend on a turn, in steps of about 10 ns"},
      {"--strict", "", "Refuse PDDL that would get a warning"}};
  return shared + more;
}

absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments) {
  v1::CreateSessionRequest request;
  v1::SessionSettings& settings = *request.mutable_settings();
  settings.set_player(DecodeText(arguments.Text("--player")));
  for (const std::string& policy : arguments.List("--policy")) {
    settings.add_policies(DecodeText(policy));
  }
  if (arguments.Has("--policy") && settings.policies().empty()) {
    return absl::InvalidArgumentError("--policy: name accommodate, revise or intervene");
  }
  ASSIGN_OR_RETURN(const int64_t budget,
                   arguments.Integer("--budget", 1, mediation::kMaxBudget, 0));
  settings.mutable_budgets()->set_accommodate(static_cast<int32_t>(budget));
  settings.mutable_budgets()->set_revise(static_cast<int32_t>(budget));
  settings.mutable_budgets()->set_intervene(static_cast<int32_t>(budget));

  v1::Story& story = *request.mutable_story();
  constexpr size_t kMost = mediator::kMaxStoryFileBytes;
  ASSIGN_OR_RETURN(pddl::Source domain, ReadPddlFile(arguments.Text("DOMAIN"), kMost));
  ASSIGN_OR_RETURN(pddl::Source problem, ReadPddlFile(arguments.Text("PROBLEM"), kMost));
  story.set_domain_file(DecodeText(domain.name));
  story.set_problem_file(DecodeText(problem.name));
  story.set_domain(std::move(domain.text));
  story.set_problem(std::move(problem.text));
  story.set_strict(arguments.Has("--strict"));
  return request;
}

}  // namespace diorama::cli
