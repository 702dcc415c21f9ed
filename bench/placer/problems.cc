#include "bench/placer/problems.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "embedded/embedded_services.h"
#include "pipeline/brief.h"
#include "pipeline/problem.h"
#include "platform/json/json.h"

namespace diorama::bench {

std::vector<Problem> ReadProblems(const std::filesystem::path& folder) {
  std::vector<Problem> problems;
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator(folder, missing)) {
    Problem problem{file.path().stem()};
    const absl::Status status = ReadJsonFile(file.path(), problem.request);
    if (status.ok()) {
      problems.push_back(std::move(problem));
    } else {
      std::cerr << status.message() << "\n";
    }
  }
  std::ranges::sort(problems, {}, &Problem::name);
  return problems;
}

std::vector<Problem> GalleryProblems(int seeds) {
  embedded::EmbeddedServices stages(EmbeddedEnvironment());
  std::vector<Problem> problems;
  std::ifstream places(FoldersFromEnvironment().data / "../docs/gallery/places.txt");
  for (std::string place; std::getline(places, place);) {
    v1::SceneRequest request;
    request.set_prompt(place);
    for (int seed = 1; seed <= seeds; ++seed) {
      request.set_seed(seed);
      const v1::Brief brief = pipeline::WriteBrief(request, stages).value();
      problems.push_back(
          {place, pipeline::PoseProblem(request, {}, brief, 0, stages).value().request});
    }
  }
  return problems;
}

v1::PlaceRequest Multiplied(const v1::PlaceRequest& request, int times) {
  v1::PlaceRequest large = request;
  large.mutable_room()->set_width(request.room().width() * std::sqrt(times));
  large.mutable_room()->set_depth(request.room().depth() * std::sqrt(times));
  std::set<std::string> ids;
  for (const v1::Object& object : request.objects()) ids.insert(object.id());
  for (int copy = 1; copy < times; ++copy) {
    const auto renamed = [&](const std::string& id) {
      return ids.contains(id) ? absl::StrCat(id, "/", copy) : id;
    };
    for (v1::Object object : request.objects()) {
      object.set_id(renamed(object.id()));
      *large.add_objects() = object;
    }
    for (v1::Relation relation : request.relations()) {
      relation.set_subject(renamed(relation.subject()));
      relation.set_object(renamed(relation.object()));
      *large.add_relations() = relation;
    }
  }
  return large;
}

v1::PlaceRequest WithMoreOfEverything(const v1::PlaceRequest& request, int times) {
  v1::PlaceRequest large = request;
  large.mutable_place()->set_area(times * request.place().area());
  for (v1::Kind& kind : *large.mutable_kinds()) {
    for (v1::Amount& amount : *kind.mutable_thing()->mutable_amounts()) {
      if (amount.per().empty() && amount.per_square_metre() == 0)
        amount.set_count(times * amount.count());
    }
  }
  return large;
}

v1::PlaceRequest LooseBoxes(int count, double least, double most) {
  v1::PlaceRequest request;
  Random random(count);
  double covered = 0;
  for (int i = 0; i < count; ++i) {
    v1::Object& box = *request.add_objects();
    box.set_id(absl::StrCat("box_", i));
    box.set_category("box");
    box.mutable_size()->set_width(random.Uniform(least, most));
    box.mutable_size()->set_height(random.Uniform(least, most));
    box.mutable_size()->set_depth(random.Uniform(least, most));
    covered += box.size().width() * box.size().depth();
  }
  v1::Room& room = *request.mutable_room();
  room.set_width(std::sqrt(3 * covered));
  room.set_depth(room.width());
  room.set_height(3);
  v1::Opening& door = *room.add_doors();
  door.set_wall("north");
  door.set_offset(0.4);
  door.set_width(0.9);
  return request;
}

}  // namespace diorama::bench
