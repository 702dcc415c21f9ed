#include "services/gateway/scenes/served_versions.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "pipeline/versions.h"
#include "platform/knowledge/crowd_version.h"
#include "platform/rpc/service.h"
#include "platform/store/editions.h"

namespace diorama::gateway {
namespace {

constexpr auto kJoinPoll = std::chrono::milliseconds(10);

std::string StoreKey() { return "served-versions/" + pipeline::GeneratorVersion(); }

bool IsOfThisRelease(const std::string& version) { return version.starts_with(ServedVersion("")); }

absl::Status NoWorker(const char* service) {
  return absl::UnavailableError(absl::StrCat("no ", absl::AsciiStrToLower(service),
                                             " worker of release ", ServedVersion(""),
                                             "is running"));
}

}  // namespace

std::string VersionFor(const std::string& service, const v1::Versions& versions) {
  // MakeVersions joins the expander's and the relations' with a plus, if they differ.
  const std::string knowledge = pipeline::WithCrowdVersion(versions, "").knowledge();
  const size_t plus = knowledge.find('+');
  if (service == kExpander) return ServedVersion(knowledge.substr(0, plus));
  if (service == kRelations) {
    return ServedVersion(plus == std::string::npos ? knowledge : knowledge.substr(plus + 1));
  }
  return ServedVersion(service == kAssets ? versions.library() : "");
}

v1::Versions Complete(v1::Versions asked, const v1::Versions& current) {
  if (asked.generator().empty()) asked.set_generator(current.generator());
  if (asked.knowledge().empty()) asked.set_knowledge(current.knowledge());
  if (asked.library().empty()) asked.set_library(current.library());
  return asked;
}

absl::StatusOr<v1::Versions> ServedVersions::Current(const Call& call) {
  ASSIGN_OR_RETURN(v1::Versions versions, WithoutCrowd(call));
  // While the store is away, scenes go on with the relations that were last read.
  const absl::StatusOr<std::string> crowd = ReadCrowdVersion(store_);
  const std::lock_guard lock(mutex_);
  if (crowd.ok()) crowd_ = *crowd;
  return pipeline::WithCrowdVersion(std::move(versions), crowd_);
}

absl::StatusOr<v1::Versions> ServedVersions::WithoutCrowd(const Call& call) {
  absl::StatusOr<v1::Versions> live = FromWorkers();
  while (!live.ok() && Clock::now() < joined_by_) {
    RETURN_IF_ERROR(call.Sleep(kJoinPoll));
    live = FromWorkers();
  }
  if (live.ok()) {
    Remember(*live);
    return live;
  }
  ASSIGN_OR_RETURN(const std::optional<std::string> stored, store_.Get(StoreKey()));
  if (v1::Versions last; stored && last.ParseFromString(*stored)) return last;
  return live;
}

absl::Status ServedVersions::Ready() {
  bus::ClusterStatus cluster = broker_.Status();
  std::vector<const char*> awaited(kPipelineServices.begin(), kPipelineServices.end());
  awaited.push_back("Mediator");
  for (const char* service : awaited) {
    if (std::ranges::any_of(cluster[service].versions, IsOfThisRelease)) continue;
    if (Clock::now() >= joined_by_) break;
    return absl::UnavailableError(
        absl::StrCat("no ", absl::AsciiStrToLower(service), " worker has joined yet"));
  }
  return WithoutCrowd({}).status();
}

absl::Status ServedVersions::Check(const v1::Versions& versions) const {
  const std::string cure = "; leave `versions` empty to get the current ones";
  if (versions.generator() != pipeline::GeneratorVersion()) {
    return absl::FailedPreconditionError(absl::StrCat("this gateway is generator ",
                                                      pipeline::GeneratorVersion(), ", not ",
                                                      versions.generator(), cure));
  }
  bus::ClusterStatus cluster = broker_.Status();
  for (const char* service : {kExpander, kRelations, kAssets}) {
    const std::vector<std::string>& served = cluster[service].versions;
    const std::string needed = VersionFor(service, versions);
    if (std::ranges::count(served, needed) > 0) continue;
    RETURN_IF_ERROR(CheckEdition(store_, needed));
    const auto can_open = [&](const std::string& own) { return SameInstalledData(own, needed); };
    if (served.empty() || std::ranges::any_of(served, can_open)) continue;
    return absl::FailedPreconditionError(absl::StrCat("no ", absl::AsciiStrToLower(service),
                                                      " worker serves version ", needed, cure));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Versions> ServedVersions::Nearest(const v1::Versions& versions,
                                                     const Call& call) {
  ASSIGN_OR_RETURN(v1::Versions nearest, Current(call));
  bus::ClusterStatus cluster = broker_.Status();
  for (const char* service : kPipelineServices) {
    const std::vector<std::string>& served = cluster[service].versions;
    if (!served.empty() && std::ranges::none_of(served, IsOfThisRelease)) return NoWorker(service);
  }
  v1::Versions knowledge;
  knowledge.set_knowledge(versions.knowledge());
  v1::Versions library;
  library.set_library(versions.library());
  for (const v1::Versions& kept : {knowledge, library}) {
    const absl::Status served = Check(Complete(kept, nearest));
    if (served.ok()) nearest = Complete(kept, nearest);
    if (!absl::IsFailedPrecondition(served)) RETURN_IF_ERROR(served);
  }
  return nearest;
}

absl::StatusOr<v1::Versions> ServedVersions::FromWorkers() const {
  bus::ClusterStatus cluster = broker_.Status();
  const std::string release = ServedVersion("");
  std::vector<std::string> data;
  for (const char* service : {kExpander, kRelations, kAssets}) {
    const std::vector<std::string>& served = cluster[service].versions;
    const auto ours = std::ranges::find_if(served, IsOfThisRelease);
    if (ours == served.end()) return NoWorker(service);
    data.push_back(ours->substr(release.size()));
  }
  return pipeline::MakeVersions(data[0], data[1], data[2]);
}

void ServedVersions::Remember(const v1::Versions& versions) {
  const std::string encoded = versions.SerializeAsString();
  if (const std::lock_guard lock(mutex_); std::exchange(remembered_, encoded) == encoded) return;
  if (store_.Commit(Change().Put(StoreKey(), encoded)).ok()) return;
  const std::lock_guard lock(mutex_);
  remembered_.clear();
}

}  // namespace diorama::gateway
