#include "services/gateway/api.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "diorama/v1/crowd.pb.h"
#include "diorama/v1/mediator.pb.h"
#include "diorama/v1/plots.pb.h"
#include "platform/access/guard.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"
#include "platform/rpc/caller.h"
#include "services/gateway/backend.h"
#include "services/gateway/operations/operations.h"
#include "services/gateway/pages/pages.h"

namespace diorama::gateway {
namespace {

using Answer = absl::StatusOr<HttpResponse>;

// What `fetch` gives, marked as never changing. A client that has `hash` is not sent it again.
Answer Immutable(const Exchange& exchange, const std::string& hash,
                 const std::function<Answer()>& fetch) {
  const std::string tag = absl::StrCat("\"", hash, "\"");
  HttpResponse response{.status = 304};
  if (!IsContentHash(hash) || !absl::StrContains(exchange.request.Header("if-none-match"), tag)) {
    ASSIGN_OR_RETURN(response, fetch());
  }
  // What took a token to fetch is not for a shared cache to hand out.
  const char* whose = exchange.call.caller->token_name.empty() ? "public" : "private";
  response.headers = {{"ETag", tag},
                      {"Cache-Control", absl::StrCat(whose, ", max-age=31536000, immutable")}};
  return response;
}

Answer File(const Handler& handler, const v1::Model& model, const Call& call) {
  ASSIGN_OR_RETURN(std::string bytes, handler.FileBytes(model, call));
  const char* type = bytes.starts_with("glTF")      ? "model/gltf-binary"
                     : bytes.starts_with("\x89PNG") ? "image/png"
                                                    : "application/octet-stream";
  return HttpResponse{.content_type = type, .body = std::move(bytes)};
}

Answer SceneFile(const Handler& handler, const std::string& hash) {
  ASSIGN_OR_RETURN(const auto json, handler.backend().scenes().LoadJson(hash));
  return HttpResponse{.body = *json, .headers = {{"Content-Location", "/v1/scenes/" + hash}}};
}

Answer PostScene(const Handler& handler, const Exchange& exchange) {
  v1::GenerateRequest request;
  RETURN_IF_ERROR(FromJson(exchange.request.body, "body", *request.mutable_scene()));
  ASSIGN_OR_RETURN(const v1::SceneFiles files, handler.GenerateFiles(request, exchange.call));
  return SceneFile(handler, files.scene());
}

Answer GetScene(const Handler& handler, const Exchange& exchange) {
  const std::string& hash = exchange.path.at("hash");
  return Immutable(exchange, hash, [&] { return SceneFile(handler, hash); });
}

Answer GetBlob(const Handler& handler, const Exchange& exchange) {
  v1::Model named;
  named.set_hash(exchange.path.at("hash"));
  return Immutable(exchange, named.hash(), [&] { return File(handler, named, exchange.call); });
}

Answer GetModel(const Handler& handler, const Exchange& exchange) {
  v1::Model model;
  RETURN_IF_ERROR(exchange.Read(model));
  return File(handler, model, exchange.call);
}

// Whoever acts has the turn in the reply. This is how late onlookers may hear of it.
constexpr std::chrono::milliseconds kWatchPause{100};

// A stream would hold one of a mediator's slots for hours, so the gateway asks for turns instead.
struct SessionWatch {
  absl::Status Watch(const v1::TurnsRequest& request, const Call& call,
                     const Sink<v1::Turn>& sink) const {
    return backend.Watch(call, [&](const Call& watching) -> absl::Status {
      v1::TurnsRequest rest = request;
      for (bool has_begun = false;; has_begun = true) {
        if (has_begun) RETURN_IF_ERROR(watching.Sleep(kWatchPause));
        const auto page = backend.Ask<v1::ListTurnsReply>("Mediator", "ListTurns", rest, watching);
        if (has_begun && absl::IsNotFound(page.status())) return absl::OkStatus();
        // A busy moment need not end a watch that has begun.
        if (has_begun && absl::IsResourceExhausted(page.status())) continue;
        RETURN_IF_ERROR(page.status());
        rest.set_after_version(page->turns().empty()
                                   ? std::max(rest.after_version(), page->version())
                                   : page->turns().rbegin()->version());
        if (!std::ranges::all_of(page->turns(), sink)) return absl::OkStatus();
      }
    });
  }

  Backend& backend;
};

// The services of mediator.proto.
void AddStoryRoutes(Routes& routes, Backend& backend) {
  Routes::Api api = routes.Serve("Mediator", Scope::kPlay);
  api.Forward<v1::CreateSessionRequest, v1::TurnReply>("CreateSession", "POST /v1/sessions");
  api.Forward<v1::LoadSessionRequest, v1::TurnReply>("LoadSession", "POST /v1/sessions/load");
  api.Forward<v1::SessionName, v1::Session>("GetSession", "GET /v1/sessions/{id}");
  api.Forward<v1::SessionName, v1::DeleteSessionReply>("DeleteSession", "DELETE /v1/sessions/{id}");
  api.Forward<v1::ActRequest, v1::TurnReply>("Act", "POST /v1/sessions/{id}/act");
  api.Forward<v1::ToggleRequest, v1::TurnReply>("Toggle", "POST /v1/sessions/{id}/toggle");
  api.Forward<v1::SessionChange, v1::TurnReply>("Undo", "POST /v1/sessions/{id}/undo");
  api.Forward<v1::SessionChange, v1::TurnReply>("Restart", "POST /v1/sessions/{id}/restart");
  api.Forward<v1::TurnsRequest, v1::ListTurnsReply>("ListTurns", "GET /v1/sessions/{id}/turns");
  api.Add("WatchSession", "GET /v1/sessions/{id}/events",
          std::make_shared<const SessionWatch>(SessionWatch{backend}), &SessionWatch::Watch);
  api.Forward<v1::SessionName, v1::SavedSession>("SaveSession", "GET /v1/sessions/{id}/save");

  routes.Serve("Planner", Scope::kPlay)
      .Forward<v1::PlanRequest, v1::PlanReply>("Plan", "POST /v1/plans");
}

// Anyone may add an account, as anyone may play HeartESP. Only operators read them.
void AddPlotRoutes(Routes& routes) {
  Routes::Api api = routes.Serve("Plots", Scope::kAdminister);
  api.For(Scope::kPlay).Forward<v1::LearnRequest, v1::LearntPlot>("LearnPlot", "POST /v1/plots");
  Routes::Api open = api.For(Scope::kAnyone);
  open.Forward<v1::ListTopicsRequest, v1::ListTopicsReply>("ListTopics", "GET /v1/topics");
  open.Forward<v1::AddAccountRequest, v1::Topic>("AddAccount", "POST /v1/topics/{topic}/accounts");
  api.Forward<v1::OpenTopicRequest, v1::Topic>("OpenTopic", "POST /v1/topics");
  api.Forward<v1::TopicRequest, v1::TopicPlot>("GetTopic", "GET /v1/topics/{topic}");
  api.Forward<v1::ChangeTopicRequest, v1::TopicPlot>("ChangeTopic",
                                                     "POST /v1/topics/{topic}/changes");
  api.Forward<v1::TopicRequest, v1::ListTopicsReply>("DeleteTopic", "DELETE /v1/topics/{topic}");
}

// The Crowd service, for operators.
void AddCrowdRoutes(Routes& routes) {
  Routes::Api api = routes.Serve("Crowd", Scope::kAdminister);
  api.Forward<v1::GetCrowdOverviewRequest, v1::CrowdOverview>("GetCrowdOverview", "GET /v1/crowd");
  api.Forward<v1::GetCrowdPlaceRequest, v1::CrowdPlace>("GetCrowdPlace", "GET /v1/crowd/relations");
  api.Forward<v1::ListCrowdPlayersRequest, v1::ListCrowdPlayersReply>("ListCrowdPlayers",
                                                                      "GET /v1/crowd/players");
  api.Forward<v1::SetCrowdSettingsRequest, v1::CrowdOverview>("SetCrowdSettings",
                                                              "POST /v1/crowd/settings");
  api.Forward<v1::ReviewRelationsRequest, v1::CrowdPlace>("ReviewRelations",
                                                          "POST /v1/crowd/reviews");
  api.Forward<v1::ExcludePlayerRequest, v1::CrowdOverview>("ExcludePlayer",
                                                           "POST /v1/crowd/exclusions");
  api.Forward<v1::RestoreCrowdVersionRequest, v1::CrowdOverview>("RestoreCrowdVersion",
                                                                 "POST /v1/crowd/restore");
}

// The Operations service, and signing a browser in and out.
void AddOperationRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const std::shared_ptr<const Operations> operations(handler, &handler->operations());
  Routes::Api api = routes.Serve("Operations", Scope::kAdminister);
  api.Add("GetCluster", "GET /v1/cluster", operations, &Operations::GetCluster);
  api.Add("RetryJobs", "POST /v1/cluster/retry", operations, &Operations::RetryJobs);

  api.For(Scope::kAnyToken).AddHttp("SignIn", "POST /v1/sign-in", [](const Exchange& exchange) {
    RememberToken(exchange.call);
    return HttpResponse{.body = "{}\n"};
  });
  api.For(Scope::kAnyone).AddHttp("SignOut", "POST /v1/sign-out", [](const Exchange& exchange) {
    ForgetToken(exchange.call);
    return HttpResponse{.body = "{}\n"};
  });
}

}  // namespace

void AddSceneRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const auto with_handler = [&](Answer (*answer)(const Handler&, const Exchange&)) {
    return [handler, answer](const Exchange& exchange) { return answer(*handler, exchange); };
  };
  Routes::Api api = routes.Serve("Gateway", Scope::kGenerate);
  api.AddHttp("Generate", "POST /v1/scenes", with_handler(PostScene));
  api.Add("Generate", "POST /v1/generate", handler, &Handler::Generate);
  api.Add("GenerateWithProgress", "POST /v1/generate/events", handler,
          &Handler::GenerateWithProgress);
  api.Add("SubmitJob", "POST /v1/jobs", handler, &Handler::SubmitJob);
  api.Add("ListJobs", "GET /v1/jobs", handler, &Handler::ListJobs);
  api.Add("GetJob", "GET /v1/jobs/{id}", handler, &Handler::GetJob);
  api.Add("WatchJob", "GET /v1/jobs/{id}/events", handler, &Handler::WatchJob);
  api.Add("CancelJob", "POST /v1/jobs/{id}/cancel", handler, &Handler::CancelJob);
  api.Add("SubmitBatch", "POST /v1/batches", handler, &Handler::SubmitBatch);
  api.Add("ListBatches", "GET /v1/batches", handler, &Handler::ListBatches);
  api.Add("WatchBatch", "GET /v1/batches/{id}/events", handler, &Handler::WatchBatch);
  api.Add("CancelBatch", "POST /v1/batches/{id}/cancel", handler, &Handler::CancelBatch);

  routes.Serve("Layouts", Scope::kGenerate)
      .AddEncoded<v1::LayoutsRequest, v1::LayoutsReply>(
          "MakeLayouts", "POST /v1/layouts", std::bind_front(&Handler::MakeLayouts, handler));

  // Whoever plays in a world needs its files too. Over HTTP they are bytes and not messages.
  Routes::Api files = api.For(Scope::kAnyToken);
  files.Add("GetVersions", "GET /v1/versions", handler, &Handler::GetVersions);
  files.Add("GetScene", "", handler, &Handler::GetScene);
  files.AddHttp("GetScene", "GET /v1/scenes/{hash}", with_handler(GetScene));
  files.Add("GetBlob", "", handler, &Handler::GetBlob);
  files.AddHttp("GetBlob", "GET /v1/blobs/{hash}", with_handler(GetBlob));
  files.Add("GetModel", "", handler, &Handler::GetModel);
  files.AddHttp("GetModel", "POST /v1/models", with_handler(GetModel));
}

Routes AllRoutes(const std::shared_ptr<const Handler>& handler) {
  Backend& backend = handler->backend();
  Routes routes(backend);
  AddSceneRoutes(routes, handler);
  AddStudioRoutes(routes, handler);
  AddStoryRoutes(routes, backend);
  AddOperationRoutes(routes, handler);
  AddPackRoutes(routes);
  AddPlotRoutes(routes);
  AddCrowdRoutes(routes);
  AddHeartEspRoutes(routes);
  routes.ServePages(std::bind_front(AnswerPage, PagesFolder()));
  return routes;
}

}  // namespace diorama::gateway
