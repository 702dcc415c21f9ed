#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/config/folders.h"
#include "services/mediator/mediation/story.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/telling/script.h"

namespace diorama::mediator {

// For the domain, and for the problem, of a session.
inline constexpr size_t kMaxStoryFileBytes = size_t{1} << 20;

struct ParsedStory {
  // The story with its settings, as the store keeps it, and the hash of that.
  std::string bytes;
  std::string hash;
  std::shared_ptr<const mediation::Story> story;
  std::vector<std::string> warnings;
  // Null unless the story is told in prose.
  std::shared_ptr<const telling::Script> script;
  bool is_player_only = false;
};

// Reads each story once, for all of its sessions. Thread-safe.
class StoryCache {
 public:
  explicit StoryCache(std::filesystem::path data = FoldersFromEnvironment().data);

  absl::StatusOr<std::shared_ptr<const ParsedStory>> Open(const v1::Story& story,
                                                          const v1::SessionSettings& settings);
  // From ParsedStory::bytes.
  absl::StatusOr<std::shared_ptr<const ParsedStory>> Open(std::string bytes);

  // Null if it has not been read lately.
  std::shared_ptr<const ParsedStory> Find(const std::string& hash) { return stories_.Find(hash); }

 private:
  std::filesystem::path data_;
  RecentCache<ParsedStory> stories_;
};

absl::StatusOr<pddl::Reading> ReadStory(const v1::Story& story);

}  // namespace diorama::mediator
