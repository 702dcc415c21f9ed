#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/story/json_play.h"
#include "cli/story/story_flags.h"
#include "cli/story/text_play.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/json/json.h"
#include "platform/store/sqlite_store.h"

namespace diorama::cli {
namespace {

// The next line that is not blank, trimmed.
std::optional<std::string> NextLine(const char* prompt) {
  for (std::string line; std::cout << prompt << std::flush && std::getline(std::cin, line);) {
    line = DecodeText(line);
    absl::StripAsciiWhitespace(&line);
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

// A program that waits for an object after each line gets one, even if the line was refused.
void PlayJson(const mediator::Handler& handler, const v1::Session& start) {
  JsonPlay play(handler, start);
  play.Print(std::cout);
  while (const std::optional<std::string> line = NextLine("")) {
    if (const absl::Status status = play.Act(*line, std::cerr); !status.ok())
      std::cerr << status.message() << "\n";
    play.Print(std::cout);
  }
}

void PlayText(const mediator::Handler& handler, const v1::TurnReply& start) {
  TextPlay play(handler, start);
  std::cout << "Say what you do, or type a number, help or quit.\n\n" << play.Opening();
  const char* prompt = isatty(STDIN_FILENO) != 0 ? "> " : "";
  while (const std::optional<std::string> line = NextLine(prompt)) {
    const std::string word = absl::AsciiStrToLower(*line);
    if (word == "quit" || word == "q" || word == "exit") return;
    if (const absl::StatusOr<std::string> answer = play.Answer(*line); answer.ok()) {
      std::cout << *answer;
    } else {
      std::cerr << answer.status().message() << "\n";
    }
  }
}

// The file that is named, or else the one that lies beside the problem.
absl::Status ReadStaging(const Arguments& arguments, v1::Staging& staging) {
  if (arguments.Has("--staging")) return ReadJsonFile(arguments.Text("--staging"), staging);
  const auto beside =
      std::filesystem::path(arguments.Text("PROBLEM")).replace_filename("staging.json");
  std::error_code error;
  if (IsWritten(arguments) || !std::filesystem::exists(beside, error)) return absl::OkStatus();
  if (const absl::Status status = ReadJsonFile(beside, staging); !status.ok()) {
    std::cerr << "warning: " << status.message() << "\n";
    staging.Clear();
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(v1::CreateSessionRequest request,
                   ReadStoryArguments(arguments, /*must_end=*/!arguments.Has("--json")));
  if (!arguments.Has("--json") || arguments.Has("--staging"))
    RETURN_IF_ERROR(ReadStaging(arguments, *request.mutable_settings()->mutable_staging()));
  const mediator::Handler handler(MakeSqliteStore(":memory:"));
  ASSIGN_OR_RETURN(const v1::TurnReply start, handler.CreateSession(request));
  absl::Status outlook;
  if (start.session().status() == v1::Session::DEAD_END) {
    outlook = start.turn().attempts(0).result() == v1::Turn::Attempt::OUT_OF_BUDGET
                  ? absl::ResourceExhaustedError(
                        "the search for the story's first plan ran out of budget")
                  : absl::NotFoundError("the story has no plan from its initial state");
  }
  if (absl::IsNotFound(outlook) && !start.warnings().empty() && !arguments.Has("--json")) {
    return absl::NotFoundError(absl::StrCat(outlook.message(),
                                            ", so it cannot be won; mend this:\n",
                                            absl::StrJoin(start.warnings(), "\n")));
  }
  for (const std::string& warning : start.warnings()) std::cerr << "warning: " << warning << "\n";
  if (arguments.Has("--json")) {
    PlayJson(handler, start.session());
  } else {
    PlayText(handler, start);
  }
  return outlook;
}

}  // namespace

Command PlayCommand() {
  return {
      .name = "play",
      .summary = "Play a story as text, while the mediator keeps its plot alive",
      .parameters = StoryParameters(
          {{"--staging", "FILE", "The story's words (default: staging.json beside PROBLEM)"},
           {"--json", "", "Read an action or \"wait\" a line, and print a JSON object a turn"}}),
      .run = Run};
}

}  // namespace diorama::cli
