#include "tests/services/gateway/gateway_fixture.h"

#include "common/random.h"
#include "platform/rpc/binding.h"
#include "services/gateway/api.h"
#include "services/gateway/scenes/background_layouts.h"
#include "services/gateway/scenes/bus_stages.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

using namespace std::chrono_literals;

// All five services, for a room with one chair.
struct ScriptedServices {
  absl::StatusOr<v1::ExpandReply> Expand(const v1::ExpandRequest& request, const Call& call) const {
    ++script.expansions;
    if (request.prompt() == "nowhere") return absl::NotFoundError("no such place");
    while (request.prompt() == "held" && !script.released) {
      if (call.Sleep(2ms).ok()) continue;
      ++script.stops;
      return call.Check();
    }
    v1::ExpandReply reply;
    reply.mutable_place()->set_name(data);
    reply.add_items()->set_name("chair");
    return reply;
  }

  absl::StatusOr<v1::Brief> WriteBrief(const v1::Brief& draft, const Call& call) const {
    v1::ExpandRequest request;
    request.set_prompt(draft.spaces(0).guesses(0).prompt());
    ASSIGN_OR_RETURN(const v1::ExpandReply reply, Expand(request, call));
    v1::Brief brief = draft;
    *brief.mutable_spaces(0)->mutable_place() = reply.place();
    *brief.mutable_spaces(0)->mutable_things() = reply.items();
    return brief;
  }

  absl::StatusOr<v1::RelateReply> Relate(const v1::RelateRequest& /*request*/,
                                         const Call& call) const {
    RETURN_IF_ERROR(Meet(call));
    return v1::RelateReply();
  }

  absl::StatusOr<v1::ChooseModelsReply> ChooseModels(const v1::ChooseModelsRequest& /*request*/,
                                                     const Call& call) const {
    RETURN_IF_ERROR(Meet(call));
    ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildModels({}));
    v1::ChooseModelsReply reply;
    *reply.add_choices()->mutable_models() = built.models();
    return reply;
  }

  absl::StatusOr<v1::BuildModelsReply> BuildModels(
      const v1::BuildModelsRequest& /*request*/) const {
    v1::BuildModelsReply reply;
    v1::Model& model = *reply.add_models();
    model.set_source("chair");
    ASSIGN_OR_RETURN(*model.mutable_hash(), blobs.Put("glTF chair"));
    return reply;
  }

  absl::StatusOr<v1::Layout> Place(const v1::PlaceRequest& request) const {
    ++script.placements;
    if (script.hiccups.fetch_sub(1) > 0) return absl::InternalError("a hiccup");
    v1::Layout best;
    best.set_cost(1);
    for (int i = 0; i < request.restarts(); ++i) {
      best.set_cost(
          std::min(best.cost(), Random(request.seed(), request.first_restart() + i).Fraction()));
    }
    best.add_placements()->set_model(request.kinds(0).models(0).hash());
    return best;
  }

  absl::StatusOr<v1::Play> Mark(const v1::MarkRequest& /*request*/) const { return v1::Play(); }

  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request) const {
    ++script.renderings;
    v1::RenderReply reply;
    if (request.glb()) {
      ASSIGN_OR_RETURN(*reply.mutable_glb(),
                       blobs.Put("glTF" + std::string(kScriptedGlbBytes - 4, '.')));
    }
    if (request.picture()) {
      ASSIGN_OR_RETURN(*reply.mutable_picture(), blobs.Put("\x89PNG"));
    }
    return reply;
  }

  absl::Status Meet(const Call& call) const {
    for (++script.met; script.meet && script.met < 2;) RETURN_IF_ERROR(call.Sleep(2ms));
    return absl::OkStatus();
  }

  const std::string& version() const { return data; }

  Script& script;
  BlobStore& blobs;
  std::string data;
};

}  // namespace

GatewayTest::GatewayTest() : broker_(*bus::Broker::Start("tcp://127.0.0.1:0", options_.bus)) {
  for (const char* service : kPipelineServices) AddWorker(service);
  StartGateway();
}

GatewayTest::~GatewayTest() = default;

void GatewayTest::StartGateway(const std::function<void(Routes&)>& add_routes) {
  http_.reset();
  grpc_.reset();
  routes_.reset();
  handler_.reset();
  handler_ = std::make_shared<Handler>(environment_, *broker_, options_);
  AddSceneRoutes(routes_.emplace(handler_->backend()), handler_);
  add_routes(*routes_);
  grpc_ = *GrpcServer::Start({"127.0.0.1"}, routes_->Services().value());
  http_ =
      *HttpServer::Start({"127.0.0.1"}, std::bind_front(&Routes::AnswerHttp, &*routes_, AdmitAll));
  client_ = *Client::To(grpc_->address().ToString());
}

Service GatewayTest::Scripted(const std::string& service, const std::string& data) {
  const bool has_data = service != kPlacer && service != kRenderer;
  const auto scripted =
      std::make_shared<const ScriptedServices>(script_, *environment_.blobs, has_data ? data : "");
  return ServiceOf<ScriptedServices>(scripted, service,
                                     {{"Expand", &ScriptedServices::Expand},
                                      {"WriteBrief", &ScriptedServices::WriteBrief},
                                      {"Relate", &ScriptedServices::Relate},
                                      {"ChooseModels", &ScriptedServices::ChooseModels},
                                      {"BuildModels", &ScriptedServices::BuildModels},
                                      {"Place", &ScriptedServices::Place},
                                      {"Mark", &ScriptedServices::Mark},
                                      {"Render", &ScriptedServices::Render}});
}

void GatewayTest::AddWorker(const std::string& service, const std::string& data) {
  AddWorker(Scripted(service, data));
}

void GatewayTest::AddWholeLayoutsWorker() {
  std::vector<Service> services;
  for (const char* service : kPipelineServices) services.push_back(Scripted(service, "v1"));
  AddWorker(WholeLayouts(services, 1));
}

void GatewayTest::AddWorker(const Service& table) {
  const bus::Worker& worker = workers_[table.name].emplace_back(
      table, bus::WorkerOptions{.brokers = {broker_->endpoint()}, .batch_nice = 0});
  ASSERT_TRUE(Eventually([&] { return worker.connected(); }));
}

v1::GenerateRequest GatewayTest::Request(const std::string& prompt, int seed) {
  v1::GenerateRequest request;
  request.mutable_scene()->set_prompt(prompt);
  request.mutable_scene()->set_seed(seed);
  return request;
}

absl::StatusOr<v1::Job> GatewayTest::Submit(const v1::GenerateRequest& request,
                                            const std::string& key) {
  v1::SubmitJobRequest submission;
  *submission.mutable_request() = request;
  submission.set_idempotency_key(key);
  return client_->SubmitJob(submission);
}

absl::StatusOr<v1::Batch> GatewayTest::SubmitBatch(const std::vector<std::string>& prompts,
                                                   const std::string& key) {
  v1::SubmitBatchRequest submission;
  for (int seed = 0; const std::string& prompt : prompts) {
    *submission.add_requests() = Request(prompt, seed++);
  }
  submission.set_idempotency_key(key);
  return client_->SubmitBatch(submission);
}

void GatewayTest::ExpireBlobs() const {
  std::filesystem::remove_all(environment_.folders.home / "blobs");
}

}  // namespace diorama::gateway
