#include "pipeline/model_fitting.h"

#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/utf8.h"
#include "pipeline/ask_now.h"

namespace diorama::pipeline {
namespace {

// Metres. The placer rounds sizes to millimetres, and that alone is no reason for a new model.
constexpr double kSizeTolerance = 0.002;
constexpr char kBroken[] = ";broken";  // A field of a Model.source.

bool Fits(const v1::Size& a, const v1::Size& b) {
  return std::abs(a.width() - b.width()) <= kSizeTolerance &&
         std::abs(a.height() - b.height()) <= kSizeTolerance &&
         std::abs(a.depth() - b.depth()) <= kSizeTolerance;
}

// As FitModels. Each is its fitting's own, or is in `built`.
absl::StatusOr<std::vector<const v1::Model*>> Fit(const std::vector<Fitting>& fittings,
                                                  Stages& stages, v1::BuildModelsReply& built) {
  constexpr int kNoOrder = -1;
  v1::BuildModelsRequest request;
  std::map<std::tuple<std::string, std::string, double, double, double>, int> order_numbers;
  std::vector<int> order_of;
  for (const auto& [model, size] : fittings) {
    if (Fits(model->size(), size)) {
      order_of.push_back(kNoOrder);
      continue;
    }
    const auto [entry, is_new] = order_numbers.try_emplace(
        {model->source(), model->library_version(), size.width(), size.height(), size.depth()},
        request.orders_size());
    order_of.push_back(entry->second);
    if (is_new) {
      v1::ModelOrder& order = *request.add_orders();
      order.set_source(model->source());
      order.set_library_version(model->library_version());
      *order.mutable_size() = size;
    }
  }
  ASSIGN_OR_RETURN(built, BuildEach(std::move(request), stages));
  std::vector<const v1::Model*> models;
  models.reserve(fittings.size());
  for (size_t i = 0; i < fittings.size(); ++i) {
    models.push_back(order_of[i] == kNoOrder ? fittings[i].model : &built.models(order_of[i]));
  }
  return models;
}

}  // namespace

absl::StatusOr<v1::ChooseModelsReply> ChooseForEach(const v1::ChooseModelsRequest& request,
                                                    Stages& stages) {
  std::optional<v1::ChooseModelsRequest> all_needed;
  if (request.filter().has_missing()) {
    all_needed = request;
    for (const v1::Thing& thing : request.things()) all_needed->add_needed(thing.name());
  }
  ASSIGN_OR_RETURN(v1::ChooseModelsReply reply,
                   AskNow<v1::ChooseModelsReply>(stages, "Assets", "ChooseModels",
                                                 all_needed ? *all_needed : request));
  if (reply.choices_size() != request.things_size() ||
      std::ranges::count(reply.choices(), 0, &v1::ModelChoice::models_size) > 0) {
    return absl::InternalError("assets did not choose a model for each thing");
  }
  return reply;
}

absl::StatusOr<v1::BuildModelsReply> BuildEach(v1::BuildModelsRequest request, Stages& stages) {
  const int orders = request.orders_size();
  if (orders == 0) return v1::BuildModelsReply();
  ASSIGN_OR_RETURN(v1::BuildModelsReply reply, stages.BuildModels(std::move(request)).get());
  if (reply.models_size() != orders) {
    return absl::InternalError("assets did not build one model for each order");
  }
  return reply;
}

absl::StatusOr<std::vector<v1::Model>> BuildAgain(const std::vector<v1::Model>& models,
                                                  const std::string& scene_version,
                                                  Stages& stages) {
  v1::BuildModelsRequest request;
  request.set_checks_blobs(true);
  for (const v1::Model& model : models) {
    v1::ModelOrder& order = *request.add_orders();
    order.set_source(model.source());
    *order.mutable_size() = model.size();
    order.set_library_version(model.library_version().empty() ? scene_version
                                                              : model.library_version());
  }
  ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildEach(request, stages));
  for (int i = 0; i < built.models_size(); ++i) {
    const std::string& version = built.models(i).library_version();
    if (!version.empty() && version != request.orders(i).library_version() &&
        built.models(i).hash() != models[i].hash()) {
      return absl::NotFoundError(
          "the model " + Quoted(models[i].source()) +
          " that was added here is not the scene's; add the scene's own, or swap the model");
    }
  }
  return std::vector<v1::Model>(built.models().begin(), built.models().end());
}

absl::StatusOr<std::vector<v1::Model>> FitModels(const std::vector<Fitting>& fittings,
                                                 Stages& stages) {
  v1::BuildModelsReply built;
  ASSIGN_OR_RETURN(const std::vector<const v1::Model*> fitted, Fit(fittings, stages, built));
  std::vector<v1::Model> models;
  models.reserve(fitted.size());
  for (const v1::Model* model : fitted) models.push_back(*model);
  return models;
}

absl::Status FitPlacements(const std::vector<Fitting>& fittings, Stages& stages, v1::Scene& scene) {
  std::vector<Fitting> wanted = fittings;
  std::deque<v1::Model> orders;
  for (int i = 0; i < scene.placements_size(); ++i) {
    const v1::Model& model = *wanted[i].model;
    if (!scene.placements(i).attributes().broken() || !model.parametric() ||
        absl::StrContains(model.source(), kBroken)) {
      continue;
    }
    // With no size, it fits none, and so is built.
    v1::Model& order = orders.emplace_back();
    order.set_source(model.source() + (absl::StrContains(model.source(), '#') ? "" : "#") +
                     kBroken);
    wanted[i].model = &order;
  }
  v1::BuildModelsReply built;
  ASSIGN_OR_RETURN(const std::vector<const v1::Model*> models, Fit(wanted, stages, built));
  // Some of `models` may be the scene's own.
  google::protobuf::RepeatedPtrField<v1::Model> used;
  std::set<std::string_view> listed;
  for (int i = 0; i < scene.placements_size(); ++i) {
    scene.mutable_placements(i)->set_model(models[i]->hash());
    if (listed.insert(models[i]->hash()).second) *used.Add() = *models[i];
  }
  scene.mutable_models()->Swap(&used);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
