// From a glTF file, with whatever extensions, to a full model.

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "services/assets/import/full_model.h"
#include "services/assets/import/gltf_data.h"

namespace diorama::assets {
namespace {

using nlohmann::json;

json Picked(const json& from, std::initializer_list<const char*> keys) {
  json picked = json::object();
  for (const char* key : keys) {
    if (from.contains(key)) picked[key] = from.at(key);
  }
  return picked;
}

class Copier {
 public:
  Copier(const json& document, std::string_view chunk, ModelFiles& files, const SourceModel& model)
      : document_(document), model_(model), data_(document, chunk, files), out_(files) {}

  FullGlb Copy(const std::set<size_t>& hidden, const FullFrame& frame) && {
    std::vector<size_t> roots;
    for (const size_t root : model_.roots) {
      if (!nodes_.contains(root)) roots.push_back(CopyNode(root, 0));
    }
    for (const auto& [from, to] : nodes_) {
      if (Item("nodes", from).contains("mesh") && !hidden.contains(from)) Dress(from, to);
    }
    for (const json& animation : Member(document_, "animations")) CopyAnimation(animation);
    return std::move(out_).Finish(roots, frame);
  }

 private:
  // A texture's transform is baked into a set of uvs of its own.
  struct Painted {
    size_t material = 0;
    std::vector<json> uv_sets;  // For each, a texture's use of it.
  };

  const json& Item(const char* list, size_t index) const { return document_.at(list).at(index); }

  size_t CopyNode(size_t index, size_t depth) {
    if (depth > kMaxNodeDepth) throw std::runtime_error("its nodes are too deep");
    const json& node = Item("nodes", index);
    const size_t copy = nodes_[index] =
        out_.Add("nodes", Picked(node, {"name", "matrix", "translation", "rotation", "scale"}));
    for (const size_t child : Member(node, "children")) {
      if (nodes_.contains(child)) continue;
      const size_t added = CopyNode(child, depth + 1);
      out_.Item("nodes", copy)["children"].push_back(added);
    }
    return copy;
  }

  void Dress(size_t index, size_t copy) {
    const json& node = Item("nodes", index);
    // It is invisible, or a coarser level of detail.
    if (!model_.drawn_nodes.contains(index)) return;
    if (!Extension(node, "EXT_mesh_gpu_instancing").empty()) {
      throw std::runtime_error("core glTF has no instances");
    }
    const size_t bones =
        node.contains("skin") ? Item("skins", node.at("skin")).at("joints").size() : 0;
    const auto [mesh, is_new] = meshes_.try_emplace({node.at("mesh").get<size_t>(), bones});
    if (is_new) mesh->second = CopyMesh(Item("meshes", node.at("mesh")), bones);
    json more = Picked(node, {"weights"});
    more["mesh"] = mesh->second;
    if (bones > 0) more["skin"] = CopySkin(node.at("skin"));
    out_.Item("nodes", copy).update(more);
  }

  size_t CopySkin(size_t index) {
    const auto [entry, is_new] = skins_.try_emplace(index);
    if (!is_new) return entry->second;
    const json& skin = Item("skins", index);
    json copy = Picked(skin, {"name"});
    for (const size_t joint : skin.at("joints")) copy["joints"].push_back(nodes_.at(joint));
    if (skin.contains("inverseBindMatrices")) {
      copy["inverseBindMatrices"] =
          out_.AddFloats(data_.Accessor(skin.at("inverseBindMatrices"), 16), 16, false, false);
    }
    return entry->second = out_.Add("skins", std::move(copy));
  }

  size_t CopyMesh(const json& mesh, size_t bones) {
    json copy = Picked(mesh, {"name", "weights"});
    for (const json& primitive : mesh.at("primitives")) {
      json part = CopyPrimitive(primitive, bones);
      if (!part.empty()) copy["primitives"].push_back(std::move(part));
    }
    if (const json& extras = Member(mesh, "extras"); extras.contains("targetNames")) {
      copy["extras"] = Picked(extras, {"targetNames"});
    }
    return out_.Add("meshes", std::move(copy));
  }

  // Empty for points and lines.
  json CopyPrimitive(const json& primitive, size_t bones) {
    FullModelWriter::Numbers positions = data_.Attribute(primitive, "POSITION", 3);
    const size_t vertices = positions.size() / 3;
    const std::vector<uint32_t> corners = data_.Corners(primitive, vertices);
    if (corners.size() < 3) return {};
    const Painted& painted = CopyMaterial(primitive.value("material", model_.materials.size() - 1));
    json copy = {{"indices", out_.AddIndices(corners, vertices)}, {"material", painted.material}};
    json& attributes = copy["attributes"];
    const auto add = [&](const std::string& name, FullModelWriter::Numbers numbers, size_t width) {
      if (numbers.size() != vertices * width) return;
      attributes[name] = out_.AddAttribute(name, std::move(numbers), width);
    };
    add("POSITION", std::move(positions), 3);
    add("NORMAL", data_.Attribute(primitive, "NORMAL", 3), 3);
    if (attributes.contains("NORMAL")) add("TANGENT", data_.Attribute(primitive, "TANGENT", 4), 4);
    if (const json& given = primitive.at("attributes"); given.contains("COLOR_0")) {
      const size_t width = Item("accessors", given.at("COLOR_0")).at("type") == "VEC4" ? 4 : 3;
      add("COLOR_0", data_.Attribute(primitive, "COLOR_0", width), width);
    }
    // Sets that no texture uses, such as a light map's, keep their places.
    for (size_t set = 0;; ++set) {
      const bool is_used = set < painted.uv_sets.size();
      FullModelWriter::Numbers uvs =
          data_.Uvs(primitive, is_used ? painted.uv_sets[set] : json{{"texCoord", set}});
      if (uvs.size() != vertices * 2 && !is_used) break;
      uvs.resize(vertices * 2);
      add(absl::StrCat("TEXCOORD_", set), std::move(uvs), 2);
    }
    if (bones > 0) {
      FullModelWriter::Numbers joints = data_.Attribute(primitive, "JOINTS_0", 4);
      joints.resize(vertices * 4);
      out_.AddInfluences(std::move(joints), data_.Attribute(primitive, "WEIGHTS_0", 4), bones,
                         attributes);
    }
    json targets = json::array();
    for (const json& target : Member(primitive, "targets")) {
      json& moved = targets.emplace_back(json::object());
      for (const char* name : {"POSITION", "NORMAL"}) {
        if (!target.contains(name) || !attributes.contains(name)) continue;
        moved[name] = out_.AddFloats(data_.Accessor(target.at(name), 3), 3, true, true);
      }
    }
    if (!targets.empty()) copy["targets"] = std::move(targets);
    return copy;
  }

  void CopyTexture(const json& use, Painted& painted, json& owner, const char* key) {
    if (use.empty()) return;
    const json& texture = Item("textures", use.at("index"));
    const json sampler = texture.contains("sampler")
                             ? Picked(Item("samplers", texture.at("sampler")),
                                      {"magFilter", "minFilter", "wrapS", "wrapT"})
                             : json::object();
    const std::optional<size_t> image = ImageOf(texture);
    const std::optional<size_t> index =
        image ? out_.AddTexture(model_.pictures.at(*image), sampler) : std::nullopt;
    if (!index) return;
    json mapping = Picked(use, {"extensions"});
    mapping["texCoord"] = use.value("texCoord", 0);
    const auto set = std::find(painted.uv_sets.begin(), painted.uv_sets.end(), mapping) -
                     painted.uv_sets.begin();
    if (set == std::ssize(painted.uv_sets)) painted.uv_sets.push_back(mapping);
    owner[key] = Picked(use, {"scale", "strength"});
    owner[key].update({{"index", *index}, {"texCoord", set}});
  }

  const Painted& CopyMaterial(size_t index) {
    const auto [entry, is_new] = materials_.try_emplace(index);
    Painted& painted = entry->second;
    if (!is_new) return painted;
    const SourceMaterial& read = model_.materials.at(index);
    const json material = read.is_default ? json::object() : Item("materials", index);
    const json& pbr = Member(material, "pbrMetallicRoughness");
    const json& older = Extension(material, "KHR_materials_pbrSpecularGlossiness");
    json copy = Picked(material, {"name", "emissiveFactor", "alphaMode", "doubleSided"});
    if (copy.value("alphaMode", "") == "MASK") copy.update(Picked(material, {"alphaCutoff"}));
    json own = Picked(pbr, {"baseColorFactor", "metallicFactor", "roughnessFactor"});
    const glm::vec4 colour = read.plain.colour;
    // The reader has put what extensions say in core glTF's terms.
    if (!older.empty() || read.is_default ||
        Member(material, "extensions").contains("KHR_materials_unlit")) {
      own = {{"baseColorFactor", {colour.r, colour.g, colour.b, colour.a}},
             {"metallicFactor", read.plain.metallic},
             {"roughnessFactor", read.plain.roughness}};
    }
    if (colour.a < 1 && !Extension(material, "KHR_materials_transmission").empty()) {
      own["baseColorFactor"] = {colour.r, colour.g, colour.b, colour.a};
      copy["alphaMode"] = "BLEND";
      copy.erase("alphaCutoff");
    }
    CopyTexture(older.empty() ? Member(pbr, "baseColorTexture") : Member(older, "diffuseTexture"),
                painted, own, "baseColorTexture");
    CopyTexture(Member(pbr, "metallicRoughnessTexture"), painted, own, "metallicRoughnessTexture");
    for (const char* key : {"normalTexture", "occlusionTexture", "emissiveTexture"}) {
      CopyTexture(Member(material, key), painted, copy, key);
    }
    copy["pbrMetallicRoughness"] = std::move(own);
    painted.material = out_.Add("materials", std::move(copy));
    return painted;
  }

  void CopyAnimation(const json& animation) {
    for (const json& channel : animation.at("channels")) {
      const json& target = channel.at("target");
      if (!target.contains("node") || !nodes_.contains(target.at("node"))) continue;
      const size_t node = nodes_.at(target.at("node"));
      const std::string path = target.at("path");
      if (path == "weights" && !out_.Item("nodes", node).contains("mesh")) continue;
      const json& sampler = animation.at("samplers").at(channel.at("sampler").get<size_t>());
      const size_t width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
      out_.AddChannel(node, path, sampler.value("interpolation", "LINEAR"),
                      data_.Accessor(sampler.at("input"), 1),
                      data_.Accessor(sampler.at("output"), width), width);
    }
    out_.EndAnimation(animation.value("name", ""));
  }

  const json& document_;
  const SourceModel& model_;
  GltfData data_;
  FullModelWriter out_;
  // From the file's indices to the copy's.
  std::map<size_t, size_t> nodes_;
  std::map<std::pair<size_t, size_t>, size_t> meshes_;  // With the number of its bones.
  std::map<size_t, size_t> skins_;
  std::map<size_t, Painted> materials_;
};

}  // namespace

FullGlb CopyGltf(const json& document, std::string_view chunk, ModelFiles& files,
                 const SourceModel& model, const std::set<size_t>& hidden, const FullFrame& frame) {
  return Copier(document, chunk, files, model).Copy(hidden, frame);
}

}  // namespace diorama::assets
