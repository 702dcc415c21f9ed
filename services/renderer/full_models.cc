#include "services/renderer/full_models.h"

#include <exception>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/mesh/gltf_chunks.h"
#include "common/space/lie.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/gtc/matrix_transform.hpp"
#include "nlohmann/json.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {

using nlohmann::json;

struct FullModels::Model {
  std::string hash;
  json document;
  std::string binary;
  int64_t triangles = 0;
};

namespace {

// All together, so that the GLB is one blob.
constexpr size_t kMaxBytes = size_t{160} << 20;
constexpr size_t kMaxNodes = 500'000;

const json& List(const json& owner, const char* key) {
  static const json none = json::array();
  return owner.contains(key) ? owner.at(key) : none;
}

// Null if the bytes are no full model.
std::shared_ptr<FullModels::Model> Parse(const std::string& hash, const std::string& bytes) try {
  constexpr int kMostDepth = 16;
  const std::optional<GltfChunks> chunks = SplitGlb(bytes);
  if (!chunks) return nullptr;
  const auto is_shallow = [](int depth, json::parse_event_t, json&) { return depth < kMostDepth; };
  auto model = std::make_shared<FullModels::Model>(hash, json::parse(chunks->json, is_shallow),
                                                   std::string(chunks->binary));
  const json& document = model->document;
  for (const json& node : document.at("nodes")) {
    if (!node.contains("mesh")) continue;
    for (const json& part :
         document.at("meshes").at(node.at("mesh").get<size_t>()).at("primitives")) {
      const json& corners = document.at("accessors").at(part.at("indices").get<size_t>());
      model->triangles += corners.at("count").get<uint32_t>() / 3;
    }
  }
  for (const json& image : List(document, "images")) {
    if (image.contains("uri") && !IsContentHash(image.at("uri").get<std::string>())) return nullptr;
  }
  return model;
} catch (const std::exception&) {
  return nullptr;
}

glm::vec3 SizeOf(const v1::Size& size) { return {size.width(), size.height(), size.depth()}; }

// Exact, so that a validator finds no shear.
glm::mat4 QuarterTurns(int count, glm::vec3 axis) {
  glm::mat4 turn = glm::rotate(glm::mat4(1), glm::radians(90.0F * static_cast<float>(count)), axis);
  for (int i = 0; i < 3; ++i) turn[i] = glm::round(turn[i]) + 0.0F;
  return turn;
}

// Turns it, brings it to the model's size, lays it down, and puts its origin under its middle
// again.
glm::mat4 FitOf(const v1::Model& model, Lie lie) {
  const glm::mat4 turn = QuarterTurns(model.full().turn() == 0 ? 0 : 1, {0, 1, 0});
  const glm::vec3 size = SizeOf(model.size());
  const glm::vec3 own = glm::abs(glm::mat3(turn) * SizeOf(model.full().size()));
  const glm::mat4 tip = QuarterTurns(lie.roll, {0, 0, 1}) * QuarterTurns(lie.pitch, {1, 0, 0});
  const glm::vec3 shift = glm::vec3(0, glm::abs(glm::mat3(tip) * size).y / 2, 0) -
                          glm::mat3(tip) * glm::vec3(0, size.y / 2, 0);
  return glm::translate(glm::mat4(1), shift) * tip * glm::scale(glm::mat4(1), size / own) * turn;
}

bool IsSound(const v1::Size& size) {
  const auto is_side = [](double side) { return side >= 0.001 && side <= 1000; };
  return is_side(size.width()) && is_side(size.height()) && is_side(size.depth());
}

// Adds models to a GLB's document. It throws where one is not as a full model is.
class Grafter {
 public:
  Grafter(const GltfChunks& chunks, const std::map<std::string, std::string>& images)
      : document_(json::parse(chunks.json)), binary_(chunks.binary), images_(images) {
    for (size_t i = 0; i < Count("nodes"); ++i) {
      const json& node = document_.at("nodes").at(i);
      if (node.contains("extras")) holders_.try_emplace(node.at("extras").value("id", ""), i);
    }
  }

  void Graft(const std::string& id, const FullModels::Model& model, const glm::mat4& fit) {
    const auto [entry, is_new] = shared_.try_emplace(model.hash);
    if (is_new) entry->second = AddShared(model);
    const auto [accessors, meshes] = entry->second;
    const size_t nodes = Count("nodes");
    const size_t skins = Count("skins");
    for (json node : model.document.at("nodes")) {
      Shift(node, "children", nodes);
      Shift(node, "mesh", meshes);
      Shift(node, "skin", skins);
      node.erase("extras");
      Add("nodes", std::move(node));
    }
    for (json skin : List(model.document, "skins")) {
      Shift(skin, "joints", nodes);
      Shift(skin, "inverseBindMatrices", accessors);
      Add("skins", std::move(skin));
    }
    for (json animation : List(model.document, "animations")) {
      for (json& channel : animation.at("channels")) Shift(channel.at("target"), "node", nodes);
      for (json& sampler : animation.at("samplers")) {
        Shift(sampler, "input", accessors);
        Shift(sampler, "output", accessors);
      }
      animation["name"] = id + ":" + animation.value("name", "");
      Add("animations", std::move(animation));
    }
    json top = {{"name", id + ":model"},
                {"children", model.document.at("scenes").at(0).at("nodes")}};
    Shift(top, "children", nodes);
    if (fit != glm::mat4(1)) top["matrix"] = std::vector(&fit[0][0], &fit[0][0] + 16);
    const size_t added = Add("nodes", std::move(top));
    document_.at("nodes").at(holders_.at(id))["children"].push_back(added);
  }

  std::string Finish() && {
    document_["buffers"][0]["byteLength"] = binary_.size();
    return JoinGlb({document_.dump(-1, ' ', false, json::error_handler_t::replace), binary_});
  }

 private:
  size_t Count(const char* list) const { return List(document_, list).size(); }

  size_t Add(const char* list, json item) {
    document_[list].push_back(std::move(item));
    return Count(list) - 1;
  }

  // A pack's models have the same textures and materials.
  size_t AddOnce(const char* list, json item) {
    const auto [entry, is_new] = once_.try_emplace(list + item.dump());
    if (is_new) entry->second = Add(list, std::move(item));
    return entry->second;
  }

  // An index, or each of a list or an object of them.
  static void Shift(json& owner, const char* key, size_t by) {
    if (!owner.contains(key)) return;
    for (json& index : owner.at(key)) index = index.get<size_t>() + by;
  }

  size_t AddBytes(std::string_view bytes) {
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return binary_.append(bytes).size() - bytes.size();
  }

  // `views` is where the model's own start.
  size_t AddTexture(const json& model, size_t index, size_t views) {
    json texture = model.at("textures").at(index);
    json image = model.at("images").at(texture.at("source").get<size_t>());
    Shift(image, "bufferView", views);
    if (image.contains("uri")) {
      const auto [view, is_new] = once_.try_emplace(image.at("uri"));
      const std::string& file = images_.at(view->first);
      if (is_new) {
        view->second =
            Add("bufferViews",
                {{"buffer", 0}, {"byteOffset", AddBytes(file)}, {"byteLength", file.size()}});
      }
      image.erase("uri");
      image["bufferView"] = view->second;
    }
    texture["source"] = AddOnce("images", std::move(image));
    if (texture.contains("sampler")) {
      texture["sampler"] =
          AddOnce("samplers", model.at("samplers").at(texture.at("sampler").get<size_t>()));
    }
    return AddOnce("textures", std::move(texture));
  }

  size_t AddMaterial(const json& model, size_t index, size_t views) {
    json material = model.at("materials").at(index);
    for (json* owner : {&material["pbrMetallicRoughness"], &material}) {
      for (const auto& [key, use] : owner->items()) {
        if (key.ends_with("Texture")) use["index"] = AddTexture(model, use.at("index"), views);
      }
    }
    if (material.at("pbrMetallicRoughness").is_null()) material.erase("pbrMetallicRoughness");
    return AddOnce("materials", std::move(material));
  }

  // Returns where its accessors and its meshes start.
  std::pair<size_t, size_t> AddShared(const FullModels::Model& model) {
    const size_t start = AddBytes(model.binary);
    const size_t views = Count("bufferViews");
    const std::pair firsts(Count("accessors"), Count("meshes"));
    for (json view : model.document.at("bufferViews")) {
      view["byteOffset"] = view.value("byteOffset", size_t{0}) + start;
      Add("bufferViews", std::move(view));
    }
    for (json accessor : model.document.at("accessors")) {
      Shift(accessor, "bufferView", views);
      Add("accessors", std::move(accessor));
    }
    for (json mesh : model.document.at("meshes")) {
      for (json& part : mesh.at("primitives")) {
        Shift(part, "attributes", firsts.first);
        Shift(part, "indices", firsts.first);
        for (size_t i = 0; i < List(part, "targets").size(); ++i) {
          for (json& index : part.at("targets").at(i)) index = index.get<size_t>() + firsts.first;
        }
        part["material"] = AddMaterial(model.document, part.at("material"), views);
      }
      Add("meshes", std::move(mesh));
    }
    return firsts;
  }

  json document_;
  std::string binary_;
  const std::map<std::string, std::string>& images_;
  std::map<std::string, size_t> holders_;  // Nodes, by their ids.
  std::map<std::string, std::pair<size_t, size_t>> shared_;
  std::map<std::string, size_t> once_;
};

// Adds its images to `images`. Null if it or one of those is lost.
absl::StatusOr<std::shared_ptr<const FullModels::Model>> Fetch(
    const v1::Model& stated, BlobStore& blobs, std::map<std::string, std::string>& images,
    size_t& bytes) {
  const std::string& hash = stated.full().hash();
  if (!IsContentHash(hash) || !IsSound(stated.size()) || !IsSound(stated.full().size())) {
    return nullptr;
  }
  const auto get = [&](const std::string& blob) -> absl::StatusOr<std::string> {
    absl::StatusOr<std::string> found = bytes < kMaxBytes ? blobs.Get(blob) : "";
    if (found.ok()) bytes += found->size();
    if (absl::IsNotFound(found.status())) {
      return absl::DataLossError("the full copy of the model " + Quoted(stated.source()) +
                                 " is lost or damaged; add its file again, or restore a backup");
    }
    return bytes >= kMaxBytes ? "" : found;
  };
  ASSIGN_OR_RETURN(const std::string glb, get(hash));
  const std::shared_ptr<const FullModels::Model> model = Parse(hash, glb);
  if (model == nullptr) return nullptr;
  for (const json& image : List(model->document, "images")) {
    if (!image.contains("uri")) continue;
    std::string& file = images[image.at("uri")];
    if (!file.empty()) continue;
    ASSIGN_OR_RETURN(file, get(image.at("uri")));
    if (file.empty()) return nullptr;
  }
  return model;
}

}  // namespace

absl::StatusOr<FullModels> FullModels::Load(const Site& site, BlobStore& blobs,
                                            std::vector<std::string>& notes) {
  FullModels full;
  std::map<std::string, const v1::Model*> stated;
  for (const v1::Model& model : site.scene.models()) {
    if (model.has_full()) stated.emplace(model.hash(), &model);
  }
  std::map<std::string, std::shared_ptr<const Model>> fetched;
  size_t bytes = 0;
  size_t nodes = 0;
  const auto use = [&](const std::string& id, const std::string& hash, Lie lie) -> absl::Status {
    if (!stated.contains(hash)) return absl::OkStatus();
    const v1::Model& model = *stated.at(hash);
    const auto [entry, is_new] = fetched.try_emplace(hash);
    if (is_new) {
      ASSIGN_OR_RETURN(entry->second, Fetch(model, blobs, full.images_, bytes));
    }
    if (entry->second != nullptr) nodes += entry->second->document.at("nodes").size();
    if (entry->second != nullptr && nodes <= kMaxNodes) {
      full.uses_[id] = {entry->second, FitOf(model, lie)};
    } else {
      AddName(notes, absl::StrCat("the GLB has a reduced copy of ", Quoted(model.source()),
                                  bytes >= kMaxBytes || nodes > kMaxNodes
                                      ? ", as the full ones are too large together"
                                      : ", as the full one cannot be read; add it again"));
    }
    return absl::OkStatus();
  };
  for (const v1::Placement& placed : site.scene.placements()) {
    const std::string& name = placed.prop().name();
    RETURN_IF_ERROR(use(name.empty() ? placed.id() : name, placed.model(), LieOf(placed)));
  }
  for (const v1::StoryThing& character : site.scene.cast().characters()) {
    if (character.has_pose()) RETURN_IF_ERROR(use(character.name(), character.model(), {}));
  }
  return full;
}

int64_t FullModels::CountTriangles(const Site& site) const {
  int64_t triangles = 0;
  for (const Piece& piece : site.things.pieces) {
    triangles += Has(piece) ? uses_.at(piece.id).model->triangles
                            : Triangles(site.things.meshes[piece.mesh]);
  }
  return triangles;
}

absl::StatusOr<std::string> FullModels::GraftOnto(std::string glb) const try {
  if (uses_.empty()) return glb;
  Grafter grafter(SplitGlb(glb).value_or(GltfChunks{}), images_);
  for (const auto& [id, use] : uses_) grafter.Graft(id, *use.model, use.fit);
  return std::move(grafter).Finish();
} catch (const std::exception&) {
  return Invalid("the `full` of one of the models names a blob that is no full model");
}

}  // namespace diorama::renderer
