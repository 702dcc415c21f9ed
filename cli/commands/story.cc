// `story`, which compiles a .story file.
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/output_flags.h"
#include "cli/story/story_flags.h"
#include "common/words.h"
#include "pipeline/files/output_folder.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "platform/json/json.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

constexpr char kPddlMark[] = "; Compiled by Diorama from";

// A staging file has no mark, so it is taken for ours only beside a domain that is.
absl::Status CheckReplaceable(const Arguments& arguments, const fs::path& folder) {
  for (const char* name : {"domain.pddl", "problem.pddl"})
    RETURN_IF_ERROR(CheckOutputFile(arguments, folder / name, kPddlMark));
  std::error_code error;
  if (fs::exists(folder / "domain.pddl", error)) return absl::OkStatus();
  return CheckOutputFile(arguments, folder / "staging.json", kPddlMark);
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const pddl::Source file,
                   ReadTextFile(arguments.Text("FILE"), 4 * sentences::kMaxStoryBytes));
  const std::string name = DecodeText(file.name);
  ASSIGN_OR_RETURN(
      const v1::CompiledStory story,
      sentences::Compile(file.text, {name, FoldersFromEnvironment().data, /*foresee=*/true}));
  // A story that cannot end is written all the same, to be looked into.
  absl::Status outlook = ReportFaults(story, name, arguments.Has("--strict"));
  if (!outlook.ok() && !absl::IsNotFound(outlook)) return outlook;
  const fs::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(folder));
  RETURN_IF_ERROR(CheckReplaceable(arguments, folder));
  const std::vector<pipeline::OutputFile> files = {{"domain.pddl", story.domain()},
                                                   {"problem.pddl", story.problem()},
                                                   {"staging.json", ToJson(story.staging())}};
  RETURN_IF_ERROR(pipeline::WriteTogether(folder, files));
  if (!outlook.ok()) return outlook;
  if (arguments.Has("--walkthrough")) {
    for (const std::string& step : story.walkthrough()) std::cout << step << '\n';
  }
  std::cerr << absl::StrCat(
      Counted(story.map().rooms_size(), "room"), ", ",
      Counted(story.staging().actions_size(), "action"),
      story.walkthrough().empty() ? ""
                                  : ", can be won in " + Counted(story.walkthrough_size(), "step"),
      "; wrote domain.pddl, problem.pddl and staging.json in ", folder.string(), "\n");
  return absl::OkStatus();
}

}  // namespace

Command StoryCommand() {
  return {.name = "story",
          .summary = "Compile a story in English sentences to PDDL and a staging file",
          .parameters = {{.name = "FILE", .help = "A .story file", .required = true},
                         kOutFlag,
                         kOverwriteFlag,
                         {"--walkthrough", "", "Print one way to win"},
                         {"--strict", "", "Make an error of a warning"}},
          .run = Run};
}

}  // namespace diorama::cli
