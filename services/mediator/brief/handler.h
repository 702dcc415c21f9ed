#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/rpc/binding.h"
#include "services/mediator/brief/shelf.h"
#include "services/mediator/brief/staging.h"
#include "services/mediator/brief/story_brief.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::mediator::brief {

// The Stories service of stories.proto. Thread-safe.
struct Handler {
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment) {
    return std::make_unique<Handler>(Handler{environment.folders.data});
  }

  absl::StatusOr<v1::Brief> Brief(const v1::SceneRequest& request) const {
    return BriefStory(request.story(), request.seed(), data);
  }
  absl::StatusOr<v1::ListStoriesReply> List(const v1::ListStoriesRequest& /*request*/) const {
    return ListStories(data);
  }
  absl::StatusOr<v1::ShelvedStory> Get(const v1::StoryName& name) const {
    return GetStory(name.name(), data);
  }
  absl::StatusOr<v1::Staging> Read(const v1::StoryFile& file) const {
    return ReadStaging(file, data);
  }
  absl::StatusOr<v1::CompiledStory> Compile(const v1::CompileStoryRequest& request) const {
    return sentences::Compile(request.sentences(), {request.file(), data, /*foresee=*/true});
  }

  std::filesystem::path data;
};

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Stories",
                              {{"BriefStory", &Handler::Brief},
                               {"ListStories", &Handler::List},
                               {"GetStory", &Handler::Get},
                               {"ReadStaging", &Handler::Read},
                               {"CompileStory", &Handler::Compile}});
}

}  // namespace diorama::mediator::brief
