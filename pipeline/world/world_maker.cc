#include "pipeline/world/world_maker.h"

#include <array>
#include <map>
#include <optional>
#include <set>

#include "common/parallel.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "pipeline/request_limits.h"
#include "pipeline/versions.h"
#include "pipeline/world/cast.h"
#include "pipeline/world/indoors.h"
#include "pipeline/world/outdoors.h"
#include "pipeline/world/set_out.h"
#include "pipeline/world/staging.h"

namespace diorama::pipeline {
namespace {

constexpr int kWorldFormat = 1;
constexpr double kCorridorHeight = 2.5;  // Metres.

// The first error in the order of the indices, so that it does not depend on timing.
absl::Status ForEach(int count, int threads, const std::function<absl::Status(int)>& work) {
  std::vector<absl::Status> results(count);
  ParallelFor(count, threads, [&](int i, int) { results[i] = work(i); });
  for (const absl::Status& result : results) RETURN_IF_ERROR(result);
  return absl::OkStatus();
}

v1::ReadLevelRequest ReadRequestFor(const v1::WorldRequest& request, const v1::Staging& staging) {
  v1::ReadLevelRequest read;
  read.set_domain(request.domain());
  read.set_problem(request.problem());
  read.set_domain_file(request.domain_file());
  read.set_problem_file(request.problem_file());
  read.set_player(request.player());
  *read.mutable_predicates() = staging.predicates();
  return read;
}

Entrances EntrancesOf(const v1::Area& area, const v1::LevelPlan& plan) {
  const auto local = [&](const v1::Position& at) {
    return Point{at.x() - area.bounds().x(), at.z() - area.bounds().z()};
  };
  Entrances entrances;
  for (const v1::Connection& connection : plan.connections()) {
    for (const v1::Doorway* doorway : {&connection.from(), &connection.to()}) {
      if (doorway->location() != area.name()) continue;
      entrances.doorways.push_back(local(doorway->pose().position()));
      entrances.insides.push_back(local(doorway->inside()));
    }
  }
  // The door of a room with no way in, which is in its north wall.
  if (entrances.doorways.empty()) {
    const v1::Opening& door = area.scene().room().doors(0);
    entrances.doorways.push_back({door.offset() + door.width() / 2, -plan.tile() / 2});
  }
  return entrances;
}

std::vector<v1::StoryThing*> In(const std::string& location,
                                google::protobuf::RepeatedPtrField<v1::StoryThing>& things) {
  std::vector<v1::StoryThing*> found;
  for (v1::StoryThing& thing : things) {
    if (thing.location() == location) found.push_back(&thing);
  }
  return found;
}

absl::StatusOr<WalkMap> BuildLocation(const Workshop& workshop, const Setting& setting,
                                      const v1::LevelPlan& plan, const Company& company,
                                      const google::protobuf::RepeatedPtrField<v1::Model>& cast,
                                      v1::Area& area) {
  const Entrances entrances = EntrancesOf(area, plan);
  if (setting.terrain == nullptr) {
    RETURN_IF_ERROR(FurnishRoom(workshop, setting, plan, area));
  } else {
    LayGround(*setting.terrain, area);
    RETURN_IF_ERROR(
        Landscape(workshop, *setting.terrain, entrances.doorways, setting.request.seed(), area));
  }
  // A prop that the placer never saw may bear others too, and its model says where.
  for (const v1::StoryThing* prop : company.props) {
    *area.mutable_scene()->add_models() = *std::ranges::find(cast, prop->model(), &v1::Model::hash);
  }
  return SetOut(entrances, company, area);
}

// The stronger of the two rooms' doors: a cell's is of bars, whatever is outside it.
std::string DoorBetween(const v1::Area& a, const v1::Area& b) {
  if (!a.terrain().empty() && !b.terrain().empty()) return "gate";
  for (const char* style : {"bars", "sliding", "metal", "plank", "glass"}) {
    if (a.scene().place().look().door() == style || b.scene().place().look().door() == style) {
      return style;
    }
  }
  return "wood";
}

// Doors and corridors take after the locations that they join.
void Join(const v1::Staging& staging, v1::World& world) {
  std::map<std::string, v1::Area*> areas;
  for (v1::Area& area : *world.mutable_areas()) areas[area.name()] = &area;
  for (v1::Connection& connection : *world.mutable_connections()) {
    const v1::Area& from = *areas.at(connection.from().location());
    const v1::Area& to = *areas.at(connection.to().location());
    connection.set_door_style(DoorBetween(from, to));
    if (connection.corridor().empty()) continue;
    v1::Area& corridor = *areas.at(connection.corridor());
    const v1::Area& model = from.terrain().empty() ? from : to;
    if (const v1::Terrain* terrain = FindTerrain(staging, model.terrain())) {
      LayGround(*terrain, corridor);
      continue;
    }
    v1::Scene& scene = *corridor.mutable_scene();
    scene.mutable_room()->set_height(kCorridorHeight);
    scene.mutable_place()->set_name("corridor");
    *scene.mutable_place()->mutable_look() = model.scene().place().look();
  }
}

// Lists each model that is used, once, and leaves in each scene only what is there to see.
void GatherModels(v1::World& world) {
  std::map<std::string, v1::Model> known;
  for (v1::Model& model : *world.mutable_models())
    known.try_emplace(model.hash(), std::move(model));
  world.clear_models();
  const auto list = [&](const auto& things) {
    for (const auto& thing : things) {
      const auto model = known.find(thing.model());
      if (model->second.hash().empty()) continue;
      model->second.clear_surfaces();
      world.add_models()->Swap(&model->second);
    }
  };
  std::set<std::string> credits;
  for (v1::Area& area : *world.mutable_areas()) {
    v1::Scene& made = *area.mutable_scene();
    for (v1::Model& model : *made.mutable_models())
      known.try_emplace(model.hash(), std::move(model));
    credits.insert(made.credits().begin(), made.credits().end());
    v1::Scene scene;
    scene.set_format(kSceneFormat);
    scene.set_prompt(made.prompt());
    scene.set_seed(made.seed());
    scene.mutable_place()->Swap(made.mutable_place());
    scene.mutable_room()->Swap(made.mutable_room());
    scene.mutable_placements()->Swap(made.mutable_placements());
    made.Swap(&scene);
    list(made.placements());
    list(area.border());
  }
  list(world.props());
  list(world.characters());
  world.mutable_credits()->Add(credits.begin(), credits.end());
}

absl::Status Furnish(const Workshop& workshop, const std::vector<Setting>& settings,
                     const v1::LevelPlan& plan, int threads, v1::World& world) {
  world.set_width(plan.width());
  world.set_depth(plan.depth());
  world.set_tile(plan.tile());
  *world.mutable_areas() = plan.areas();
  *world.mutable_connections() = plan.connections();
  std::vector<Company> companies;
  for (const v1::Area& area : world.areas()) {
    companies.push_back(
        {In(area.name(), *world.mutable_props()), In(area.name(), *world.mutable_characters())});
  }
  std::vector<WalkMap> maps(world.areas_size());
  auto& areas = *world.mutable_areas();
  RETURN_IF_ERROR(ForEach(areas.size(), threads, [&](int i) -> absl::Status {
    if (areas[i].corridor()) {
      maps[i] = WalkMap(areas[i], {}, std::nullopt);
    } else {
      ASSIGN_OR_RETURN(maps[i], BuildLocation(workshop, settings[i], plan, companies[i],
                                              world.models(), areas[i]));
    }
    return absl::OkStatus();
  }));
  *world.mutable_navigation() = WalkMap::Join(world, maps);
  Join(workshop.staging, world);
  GatherModels(world);
  return absl::OkStatus();
}

absl::StatusOr<v1::World> MakeWorld(const Workshop& workshop, const WorldStages& stages,
                                    const OnStep& announce) {
  announce("read");
  ASSIGN_OR_RETURN(const v1::Level level,
                   stages.read(ReadRequestFor(workshop.request, workshop.staging)));
  v1::World world;
  world.set_format(kWorldFormat);
  world.set_domain(level.domain());
  world.set_problem(level.problem());
  world.set_seed(workshop.request.seed());
  world.set_player(level.player());
  *world.mutable_connections() = level.connections();
  *world.mutable_props() = level.props();
  *world.mutable_characters() = level.characters();
  *world.mutable_staging() = workshop.staging;
  RETURN_IF_ERROR(Cast(workshop, world));

  announce("plan");
  const std::vector<v1::PlaceRule> rules = PlaceRulesFor(workshop.staging, level);
  std::vector<Setting> settings(level.locations_size());
  RETURN_IF_ERROR(ForEach(level.locations_size(), stages.side_by_side, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(settings[i], ChooseSetting(workshop, rules, level.locations(i), world));
    return absl::OkStatus();
  }));
  v1::PlanLevelRequest order;
  order.set_seed(workshop.request.seed());
  *order.mutable_connections() = level.connections();
  for (int i = 0; i < level.locations_size(); ++i) {
    *order.add_rooms() = OrderRoom(settings[i], level.locations(i).name(), world);
    if (!settings[i].note.empty()) world.add_notes(settings[i].note);
  }
  ASSIGN_OR_RETURN(const v1::LevelPlan plan, stages.plan(order));

  announce("furnish");
  RETURN_IF_ERROR(Furnish(workshop, settings, plan, stages.side_by_side, world));
  return world;
}

}  // namespace

absl::StatusOr<v1::WorldReply> GenerateWorld(const v1::WorldRequest& request,
                                             const std::filesystem::path& data,
                                             const v1::Versions& versions,
                                             const WorldStages& stages, const OnStep& on_step) {
  const OnStep announce = on_step ? on_step : [](const std::string& /*step*/) {};
  v1::RenderRequest picture;
  picture.mutable_scene()->set_format(kSceneFormat);
  picture.set_width(request.width());
  picture.set_height(request.height());
  RETURN_IF_ERROR(ValidateRenderRequest(picture));
  ASSIGN_OR_RETURN(const v1::Staging staging, StagingInForce(request.staging(), data));
  v1::RenderWorldRequest render;
  ASSIGN_OR_RETURN(*render.mutable_world(),
                   MakeWorld({request, staging, versions, stages.rooms}, stages, announce));
  *render.mutable_world()->mutable_versions() = versions;

  v1::WorldReply reply;
  if (request.glb() || request.picture() || request.tiled() || request.building()) {
    announce("render");
    render.set_glb(request.glb());
    render.set_picture(request.picture());
    render.set_tiled(request.tiled());
    render.set_building(request.building());
    render.set_width(request.width());
    render.set_height(request.height());
    ASSIGN_OR_RETURN(v1::RenderWorldReply rendered, stages.render(render));
    reply.mutable_files()->Swap(rendered.mutable_files());
  }
  reply.mutable_world()->Swap(render.mutable_world());
  return reply;
}

}  // namespace diorama::pipeline
