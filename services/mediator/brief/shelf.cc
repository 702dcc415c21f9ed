#include "services/mediator/brief/shelf.h"

#include <algorithm>
#include <set>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "services/mediator/brief/staging.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::mediator::brief {
namespace {

namespace fs = std::filesystem;

constexpr char kDomain[] = "domain.pddl";
constexpr char kStaging[] = "staging.json";
constexpr size_t kMaxFileBytes = size_t{1} << 20;  // As in a session.
constexpr size_t kMaxStoryBytes = size_t{8} << 20;

// Empty if it is no folder.
std::set<std::string> NamesIn(const fs::path& folder) {
  std::set<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (IsUtf8(name) && !name.starts_with('.')) names.insert(name);
  }
  return names;
}

bool IsWritten(const std::string& file) { return absl::EndsWithIgnoreCase(file, ".story"); }

std::set<std::string> StoryNames(const fs::path& data) {
  std::set<std::string> names = NamesIn(data / "stories");
  std::erase_if(names, [&](const std::string& name) {
    const std::set<std::string> files = NamesIn(data / "stories" / name);
    return !files.contains(kDomain) && std::ranges::none_of(files, IsWritten);
  });
  return names;
}

absl::StatusOr<v1::StoryFile> Read(const fs::path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxFileBytes));
  v1::StoryFile file;
  file.set_name(path.filename().string());
  ASSIGN_OR_RETURN(*file.mutable_text(), DecodeFile(bytes, path.string()));
  return file;
}

absl::Status AddWritten(const fs::path& path, const fs::path& data, v1::ShelvedStory& story) {
  ASSIGN_OR_RETURN(*story.mutable_written(), Read(path));
  ASSIGN_OR_RETURN(
      const v1::CompiledStory compiled,
      sentences::CompileOrFail(story.written().text(), {story.written().name(), data}));
  story.mutable_domain()->set_name(kDomain);
  story.mutable_domain()->set_text(compiled.domain());
  story.clear_problems();
  story.add_problems()->set_name("problem.pddl");
  story.mutable_problems(0)->set_text(compiled.problem());
  *story.mutable_staging() = Ahead(story.staging(), compiled.staging());
  return absl::OkStatus();
}

absl::StatusOr<v1::ShelvedStory> ReadStory(const std::string& name, const fs::path& data) {
  const fs::path folder = data / "stories" / name;
  v1::ShelvedStory story;
  story.set_name(name);
  const std::set<std::string> files = NamesIn(folder);
  for (const std::string& file : files) {
    if (file == kDomain) {
      ASSIGN_OR_RETURN(*story.mutable_domain(), Read(folder / file));
    } else if (file == kStaging) {
      ASSIGN_OR_RETURN(const v1::StoryFile text, Read(folder / file));
      ASSIGN_OR_RETURN(*story.mutable_staging(), ReadStaging(text, data));
    } else if (absl::EndsWithIgnoreCase(file, ".pddl")) {
      ASSIGN_OR_RETURN(*story.add_problems(), Read(folder / file));
    }
    if (story.ByteSizeLong() > kMaxStoryBytes) {
      return Invalid("its files are over the limit of ", kMaxStoryBytes >> 20, " MiB; split it");
    }
  }
  if (const auto written = std::ranges::find_if(files, IsWritten); written != files.end())
    RETURN_IF_ERROR(AddWritten(folder / *written, data, story));
  if (story.problems().empty()) return Invalid("it has no problem; add one, such as prob01.pddl");
  return story;
}

}  // namespace

v1::ListStoriesReply ListStories(const fs::path& data) {
  v1::ListStoriesReply reply;
  for (const std::string& name : StoryNames(data)) {
    v1::ListStoriesReply::Entry& entry = *reply.add_stories();
    entry.set_name(name);
    const absl::StatusOr<v1::ShelvedStory> story = ReadStory(name, data);
    if (story.ok()) {
      *entry.mutable_campaign() = story->staging().campaign();
      entry.set_problems(story->problems_size());
    } else {
      entry.set_fault(std::string(story.status().message()));
    }
  }
  return reply;
}

absl::StatusOr<v1::ShelvedStory> GetStory(const std::string& name, const fs::path& data) {
  // Only a name from the listing ever becomes part of a path.
  const std::set<std::string> names = StoryNames(data);
  if (!names.contains(name)) {
    return absl::NotFoundError(absl::StrCat("there is no story ", Quoted(name), "; use one of ",
                                            absl::StrJoin(names, ", ")));
  }
  absl::StatusOr<v1::ShelvedStory> story = ReadStory(name, data);
  if (story.ok()) return story;
  return absl::FailedPreconditionError(absl::StrCat(name, ": ", story.status().message()));
}

}  // namespace diorama::mediator::brief
