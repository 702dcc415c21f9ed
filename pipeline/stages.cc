#include "pipeline/stages.h"

namespace diorama::pipeline {

auto Stages::BriefStory(v1::SceneRequest request) -> Pending<v1::Brief> {
  return Ask<v1::Brief>("Stories", "BriefStory", std::move(request));
}
auto Stages::WriteBrief(v1::Brief request) -> Pending<v1::Brief> {
  return Ask<v1::Brief>("Expander", "WriteBrief", std::move(request));
}
auto Stages::Expand(v1::ExpandRequest request) -> Pending<v1::ExpandReply> {
  return Ask<v1::ExpandReply>("Expander", "Expand", std::move(request));
}
auto Stages::LookUpThings(v1::LookUpThingsRequest request) -> Pending<v1::LookUpThingsReply> {
  return Ask<v1::LookUpThingsReply>("Expander", "LookUpThings", std::move(request));
}
auto Stages::Relate(v1::RelateRequest request) -> Pending<v1::RelateReply> {
  return Ask<v1::RelateReply>("Relations", "Relate", std::move(request));
}
auto Stages::ChooseModels(v1::ChooseModelsRequest request) -> Pending<v1::ChooseModelsReply> {
  return Ask<v1::ChooseModelsReply>("Assets", "ChooseModels", std::move(request));
}
auto Stages::BuildModels(v1::BuildModelsRequest request) -> Pending<v1::BuildModelsReply> {
  return Ask<v1::BuildModelsReply>("Assets", "BuildModels", std::move(request));
}
auto Stages::PlanSite(v1::Brief request) -> Pending<v1::Site> {
  return Ask<v1::Site>("Placer", "PlanSite", std::move(request));
}
auto Stages::Place(v1::PlaceRequest request) -> Pending<v1::Layout> {
  return Ask<v1::Layout>("Placer", "Place", std::move(request));
}
auto Stages::PlaceCast(v1::Site request) -> Pending<v1::Site> {
  return Ask<v1::Site>("Placer", "PlaceCast", std::move(request));
}
auto Stages::Render(v1::RenderRequest request) -> Pending<v1::RenderReply> {
  return Ask<v1::RenderReply>("Renderer", "Render", std::move(request));
}

}  // namespace diorama::pipeline
