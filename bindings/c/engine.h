// What each function of diorama.h does, in C++.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "bindings/c/result.h"
#include "embedded/local_maker.h"
#include "platform/rpc/service.h"

namespace diorama::library {

// Thread-safe.
class Engine {
 public:
  static absl::StatusOr<std::unique_ptr<Engine>> Open(const std::string& bundle,
                                                      const std::string& home, int threads);

  Engine(const Environment& environment, Service sessions)
      : maker_(environment.threads, environment), sessions_(std::move(sessions)) {}

  int threads() { return maker_.services().SpacesAtOnce(); }

  absl::StatusOr<Answer> Scene(std::string_view request, const Call& call);
  absl::StatusOr<Answer> Edit(const HeldScene& scene, std::string_view edits, const Call& call);
  absl::StatusOr<Answer> Render(std::shared_ptr<const HeldScene> scene, std::string_view files,
                                const Call& call);
  absl::StatusOr<Answer> Model(const HeldScene& scene, const std::string& hash);
  absl::StatusOr<Answer> Ask(const std::string& method, std::string_view request, const Call& call);

 private:
  embedded::LocalMaker maker_;
  const Service sessions_;
  v1::Versions versions_;
};

absl::StatusOr<Answer> Load(std::string_view json, const std::string& name);
absl::StatusOr<Answer> ReadText(const std::string& path);
absl::StatusOr<Answer> Save(const Answer& made, const std::string& folder, int flags);

}  // namespace diorama::library
