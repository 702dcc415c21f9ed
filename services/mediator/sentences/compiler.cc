#include "services/mediator/sentences/compiler.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "services/mediator/sentences/outlook.h"
#include "services/mediator/sentences/reader.h"
#include "services/mediator/sentences/staging_writer.h"

namespace diorama::sentences {
namespace {

// A world refuses a larger one.
constexpr size_t kMaxStagingBytes = size_t{256} << 10;

constexpr size_t kMaxFileNameBytes = 4096;

std::string NameOf(const std::string& file) { return file.empty() ? "story" : file; }

void AddFaults(const Faults& faults, v1::CompiledStory& compiled) {
  std::vector<Fault> all = faults.all();
  std::ranges::stable_sort(all, {}, &Fault::start);
  for (Fault& fault : all) {
    v1::StoryFault& written = *compiled.add_faults();
    written.set_line(fault.start.line);
    written.set_column(fault.start.column);
    written.set_end_line(fault.end.line);
    written.set_end_column(fault.end.column);
    written.set_message(std::move(fault.message));
    written.set_warning(fault.warning);
  }
}

void Translate(Story& story, const CompileOptions& options, v1::CompiledStory& compiled) {
  const Lowered lowered = Lower(story);
  v1::Staging staging = WriteStaging(story, lowered);
  if (staging.ByteSizeLong() > kMaxStagingBytes)
    story.faults.Fail({}, absl::StrCat("the story's texts come to over ", kMaxStagingBytes >> 10,
                                       " KiB; shorten them, or use fewer [if …]"));
  if (story.faults.failed()) return;
  PddlText text =
      WritePddl(story, lowered, std::filesystem::path(NameOf(options.file)).filename().string());
  if (options.foresee) {
    for (std::string& step : Foresee(text, lowered, story))
      compiled.add_walkthrough(std::move(step));
  }
  compiled.set_domain(std::move(text.domain));
  compiled.set_problem(std::move(text.problem));
  *compiled.mutable_staging() = std::move(staging);
}

}  // namespace

absl::StatusOr<v1::CompiledStory> Compile(const std::string& text, const CompileOptions& options) {
  if (options.file.size() > kMaxFileNameBytes)
    return Invalid("story: a file's name may have at most ", kMaxFileNameBytes, " bytes");
  if (text.size() > kMaxStoryBytes)
    return Invalid(NameOf(options.file), ": is over the limit of ", kMaxStoryBytes >> 10,
                   " KiB; shorten the story");
  if (!IsUtf8(text)) return Invalid(NameOf(options.file), ": is not UTF-8 text; save it as that");
  const std::string path = (options.data / "stories" / "library.story").string();
  absl::StatusOr<std::string> library = ReadFile(path, kMaxStoryBytes);
  if (library.ok()) library = DecodeFile(*library, path);
  if (!library.ok()) return absl::FailedPreconditionError(library.status().message());

  std::string composed = text;
  ComposeAccents(composed);
  ReadStory read;
  Read(*library, composed, read);
  v1::CompiledStory compiled;
  if (!read.story.faults.failed()) Translate(read.story, options, compiled);
  AddFaults(read.story.faults, compiled);
  if (read.library_failed) return absl::FailedPreconditionError(StatusOf(compiled, path).message());
  *compiled.mutable_map() = DrawMap(read.story);
  return compiled;
}

absl::StatusOr<v1::CompiledStory> CompileOrFail(const std::string& text,
                                                const CompileOptions& options) {
  ASSIGN_OR_RETURN(v1::CompiledStory compiled, Compile(text, options));
  RETURN_IF_ERROR(StatusOf(compiled, options.file));
  return compiled;
}

std::string FaultText(const v1::StoryFault& fault, const std::string& file) {
  if (fault.line() == 0) return absl::StrCat(NameOf(file), ": ", fault.message());
  return absl::StrCat(NameOf(file), ":", fault.line(), ":", fault.column(), ": ", fault.message());
}

absl::Status StatusOf(const v1::CompiledStory& story, const std::string& file) {
  std::vector<std::string> lines;
  for (const v1::StoryFault& fault : story.faults()) {
    if (!fault.warning()) lines.push_back(FaultText(fault, file));
  }
  if (lines.empty()) return absl::OkStatus();
  return {story.domain().empty() ? absl::StatusCode::kInvalidArgument : absl::StatusCode::kNotFound,
          absl::StrJoin(lines, "\n")};
}

}  // namespace diorama::sentences
