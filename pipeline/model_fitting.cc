#include "pipeline/model_fitting.h"

#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "common/status_macros.h"

namespace diorama::pipeline {
namespace {

// Metres. The placer rounds sizes to millimetres, and that alone is no reason for a new model.
constexpr double kSizeTolerance = 0.002;

bool Fits(const v1::Size& a, const v1::Size& b) {
  return std::abs(a.width() - b.width()) <= kSizeTolerance &&
         std::abs(a.height() - b.height()) <= kSizeTolerance &&
         std::abs(a.depth() - b.depth()) <= kSizeTolerance;
}

}  // namespace

absl::StatusOr<v1::BuildModelsReply> BuildEach(v1::BuildModelsRequest request, Stages& stages) {
  const int orders = request.orders_size();
  if (orders == 0) return v1::BuildModelsReply();
  ASSIGN_OR_RETURN(v1::BuildModelsReply reply, stages.BuildModels(std::move(request)).get());
  if (reply.models_size() != orders) {
    return absl::InternalError("assets did not build one model for each order");
  }
  return reply;
}

absl::StatusOr<std::vector<v1::Model>> FitModels(const std::vector<Fitting>& fittings,
                                                 Stages& stages) {
  constexpr int kNoOrder = -1;
  v1::BuildModelsRequest request;
  std::map<std::tuple<std::string, double, double, double>, int> order_numbers;
  std::vector<int> order_of;
  for (const auto& [model, size] : fittings) {
    if (Fits(model->size(), size)) {
      order_of.push_back(kNoOrder);
      continue;
    }
    const auto [entry, is_new] = order_numbers.try_emplace(
        {model->source(), size.width(), size.height(), size.depth()}, request.orders_size());
    order_of.push_back(entry->second);
    if (is_new) {
      v1::ModelOrder& order = *request.add_orders();
      order.set_source(model->source());
      *order.mutable_size() = size;
    }
  }
  ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildEach(std::move(request), stages));
  std::vector<v1::Model> models;
  for (size_t i = 0; i < fittings.size(); ++i) {
    models.push_back(order_of[i] == kNoOrder ? *fittings[i].model : built.models(order_of[i]));
  }
  return models;
}

}  // namespace diorama::pipeline
