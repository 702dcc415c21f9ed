// What reaches a server from peers and from its operator. Nothing here opens a socket.
#include <google/protobuf/text_format.h>

#include <sstream>

#include "absl/strings/str_split.h"
#include "platform/access/sites.h"
#include "platform/access/tokens.h"
#include "platform/backup/backup_file.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/bus/dispatcher.h"
#include "platform/bus/endpoints.h"
#include "platform/bus/slots.h"
#include "platform/files/files.h"
#include "platform/redis/redis_client.h"
#include "platform/store/sqlite_store.h"
#include "services/gateway/jobs/job_list.h"
#include "services/gateway/jobs/job_records.h"
#include "services/relations/game/signer.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

constexpr char kFrameStart[] = "DIO1";

template <typename Message>
std::string Frames(const std::vector<std::string>& texts) {
  std::string frames;
  for (const std::string& text : texts) {
    Message message;
    Require(google::protobuf::TextFormat::ParseFromString(text, &message), text);
    frames += kFrameStart + message.SerializeAsString();
  }
  return frames;
}

std::vector<std::string> MakeBrokerFrames() {
  const std::string state = R"(state {service: "Placer" versions: "v1" slots: 2 name: "a" )";
  return {Frames<v1::ToBroker>({state + "}", state + "started_ms: 5 held_batch: 1}",
                                state + R"(last_received: 1} results {id: 1 body: "done"})",
                                state + R"(draining: true} results {id: 2 code: 3 body: "bad"})",
                                state + "} goodbye: true"})};
}

// Frames from two workers in turn. Whatever they say, each task ends once.
bool RunBrokerFrames(const std::string& bytes) {
  bus::Dispatcher dispatcher({}, 1);
  Clock::time_point now = Clock::time_point() + std::chrono::hours(1);
  std::deque<int> endings;
  bool understood = false;
  for (const absl::string_view frame : absl::StrSplit(bytes, kFrameStart, absl::SkipEmpty())) {
    const bool is_odd = endings.size() % 2 == 1;
    if (v1::ToBroker message; message.ParseFromString(std::string(frame))) {
      understood |= dispatcher.Receive(is_odd ? "b" : "a", std::move(message), now);
    }
    dispatcher.Submit({.service = "Placer",
                       .method = "Place",
                       .version = "v1",
                       .lane = is_odd ? bus::kBatch : bus::kOnDemand,
                       .done = [&ended = endings.emplace_back()](const auto&) { ++ended; }},
                      now);
    dispatcher.Tick(now += std::chrono::seconds(1));
    dispatcher.TakeLetters();
    dispatcher.Status();
    dispatcher.Workers();
  }
  dispatcher.AbandonAll(absl::CancelledError("the end"));
  for (const int count : endings) Require(count == 1);
  return understood;
}

std::vector<std::string> MakeWorkerFrames() {
  return {Frames<v1::ToWorker>({R"(task {id: 1 method: "Place" timeout_ms: 900 request_id: "r"})",
                                R"(task {id: 2 batch: true version: "v1" traceparent: "00-"})",
                                "cancel: 2", "heartbeat {failure_timeout_ms: 5000}"})};
}

// Each task is answered once.
bool RunWorkerFrames(const std::string& bytes) {
  static bus::Slots slots({.name = "Placer"}, 1, 0, [] {});
  int tasks = 0;
  for (const absl::string_view frame : absl::StrSplit(bytes, kFrameStart, absl::SkipEmpty())) {
    v1::ToWorker message;
    if (!message.ParseFromString(std::string(frame))) continue;
    if (message.has_task()) slots.Start(1, message.task());
    if (message.has_cancel()) slots.Stop(1, message.cancel());
    tasks += message.has_task();
    slots.StopOverdue(Clock::now());
  }
  int answers = 0;
  while (!slots.empty()) {
    answers += static_cast<int>(slots.TakeResults().size());
    std::this_thread::yield();
  }
  Require(answers == tasks);
  return tasks > 0;
}

// A target, then the headers Host, Origin, Cookie, X-Request-Id and traceparent, a line each.
bool RunHttp(const std::string& bytes) {
  std::vector<std::string> lines = absl::StrSplit(bytes, '\n');
  lines.resize(6);
  HttpRequest request{.method = "OPTIONS",
                      .headers = {{"host", lines[1]},
                                  {"origin", lines[2]},
                                  {"cookie", lines[3]},
                                  {"x-request-id", lines[4]},
                                  {"traceparent", lines[5]}}};
  request.SetTarget(lines[0]);
  Introduce({.headers = request.headers}, request.call);
  static const Sites sites = Sites::Make("https://game.example", "", /*local=*/true).value();
  sites.Check(*request.call.caller).IgnoreError();
  sites.Preflight(request);
  const Trace& trace = request.call.trace;
  Require(trace.traceparent.size() == 55 &&
          std::ranges::all_of(trace.request_id + trace.traceparent, absl::ascii_isprint));

  static const std::shared_ptr<Store> store = MakeSqliteStore(":memory:");
  static const relations::game::Signer signer(*store);
  Require(!signer.PlayerOf(Cookie(request.call, "player")).ok());
  v1::ListJobsRequest listing;
  listing.set_page_token(request.Parameter("page_token"));
  Accepted(gateway::ListJobs(*store, listing).status());
  return request.Match("/v1/jobs/{id}/events").has_value();
}

std::vector<std::string> MakeJobRecords() {
  v1::Job job;
  job.set_id("batch-0");
  job.mutable_request()->mutable_scene()->set_prompt("den");
  return {gateway::EncodeRecord(job)};
}

bool RunJobRecord(const std::string& bytes) {
  v1::Job job;
  if (!Accepted(gateway::DecodeRecord(bytes, job))) return false;
  Require(gateway::DecodeRecord(gateway::EncodeRecord(job), job).ok());
  return true;
}

bool RunAddresses(const std::string& bytes) {
  bus::ParseEndpoints(bytes).IgnoreError();
  RedisClient::Make(bytes).IgnoreError();
  Sites::Make(bytes, bytes, /*local=*/false).IgnoreError();
  const absl::StatusOr<Address> address = ParseAddress(bytes);
  if (!address.ok()) return false;
  Require(address->port >= 0 && address->port <= UINT16_MAX);
  return true;
}

bool RunSecrets(const std::string& bytes) {
  const bool are_keys = Accepted(ReadBucketKeys(AsFile("keys", bytes)).status(), "keys");
  return Accepted(Tokens::Parse(bytes, "tokens.csv").status(), "tokens.csv") || are_keys;
}

std::string Written(const std::vector<StoredItem>& items) {
  const std::filesystem::path path = AsFile("backup", "");
  BackupWriter writer(path);
  for (const StoredItem& item : items) Require(writer.Add(item).ok());
  Require(writer.Finish().ok());
  return ReadFile(path, kMaxBlobBytes).value();
}

std::vector<std::string> MakeBackups() {
  using Kind = StoredItem::Kind;
  return {Written({{Kind::kValue, "key", "value", 7},
                   {Kind::kStreamEntry, "votes", "one"},
                   {Kind::kKeptBlob, "hash", "bytes"}})};
}

// Only the very bytes that were written are accepted, after the line with the format.
bool RunBackup(const std::string& bytes) {
  std::istringstream stream(bytes);
  std::vector<StoredItem> items;
  const auto take = [&](StoredItem item) {
    items.push_back(std::move(item));
    return absl::OkStatus();
  };
  if (!Accepted(ReadBackup(stream, "a.backup", take), "a.backup")) return false;
  const std::string again = Written(items);
  Require(again.substr(again.find('\n')) == bytes.substr(bytes.find('\n')));
  return true;
}

}  // namespace

Targets ServerTargets() {
  return {{"broker_frames", RunBrokerFrames, MakeBrokerFrames},
          {"worker_frames", RunWorkerFrames, MakeWorkerFrames},
          {"http", RunHttp},
          {"job_record", RunJobRecord, MakeJobRecords},
          {"addresses", RunAddresses},
          {"secrets", RunSecrets},
          {"backup", RunBackup, MakeBackups}};
}

}  // namespace diorama::fuzz
