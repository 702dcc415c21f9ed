// Models as exporters save them. Most are a seat on a post: a red box on a green one.
#include <webp/encode.h>

#include <cstdlib>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "common/mesh/glb.h"
#include "draco/compression/encode.h"
#include "draco/mesh/triangle_soup_mesh_builder.h"
#include "glm/geometric.hpp"
#include "meshoptimizer.h"
#include "nlohmann/json.hpp"
#include "services/assets/added/model_finder.h"
#include "services/assets/geometry/box.h"
#include "tests/services/assets/samples.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

constexpr Box kSeat{{-0.2F, 0.4F, -0.2F}, {0.2F, 0.5F, 0.2F}};
constexpr Box kPost{{-0.05F, 0, -0.05F}, {0.05F, 0.4F, 0.05F}};
constexpr Box kWhole{{-0.2F, 0, -0.2F}, {0.2F, 0.5F, 0.2F}};
constexpr Box kGround{{-0.5F, 0, -0.5F}, {0.5F, 0, 0.5F}};
constexpr char kStool[] = "40x50x40 green red";
constexpr int kUnsignedByte = 5121;
constexpr int kUnsignedShort = 5123;

// Its size in centimetres, its colours from the bottom up, and what is wrong with it.
std::string Describe(const std::string& glb) {
  const Mesh mesh = ReadGlb(glb).value();
  std::map<std::string, float> heights;
  bool is_inside_out = false;
  for (const MeshPart& part : mesh.parts) {
    const Image image = DecodeImage(part.material.texture).value_or(Image());
    float volume = 0;
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      const auto middle = [&](const auto& values) {
        const auto [a, b, c] = CornersOf(values, part, i);
        return (a + b + c) / 3.0F;
      };
      glm::vec4 colour = part.material.colour;
      if (!part.colours.empty()) colour *= glm::vec4(middle(part.colours), 1);
      if (image.width > 0) {
        const glm::vec2 at = glm::fract(middle(part.uvs)) * glm::vec2(image.width, image.height);
        const uint8_t* texel = image.at(at.x, at.y);
        if (part.material.texture_has_alpha && texel[3] < 128) continue;
        colour *= glm::vec4(SrgbToLinear(glm::vec3(texel[0], texel[1], texel[2]) / 255.0F), 1);
      }
      const char* names[] = {"black", "red", "green", "yellow", "blue", "purple", "cyan", "white"};
      const std::string name =
          names[(colour.r > 0.2F) + 2 * (colour.g > 0.2F) + 4 * (colour.b > 0.2F)];
      float& height = heights[colour.a > 0.9F   ? name
                              : colour.a > 0.1F ? "glass-" + name
                                                : "unseen"];
      height = std::max(height, middle(part.positions).y);
      const auto [a, b, c] = CornersOf(part.positions, part, i);
      volume += glm::dot(a, glm::cross(b, c));
    }
    is_inside_out |= volume < -1e-6F;
  }
  const glm::ivec3 size = BoxAround(mesh).size() * 100.0F + 0.5F;
  std::string text = absl::StrCat(size.x, "x", size.y, "x", size.z);
  std::set<std::pair<float, std::string>> order;
  for (const auto& [name, height] : heights) order.emplace(height, name);
  for (const auto& [height, name] : order) text += " " + name;
  return is_inside_out ? text + " inside out" : text;
}

absl::StatusOr<ConvertedModel> Convert(const std::string& name, const Files& files,
                                       const Description& description = {}) {
  const auto read = [&](const std::string& path) -> absl::StatusOr<std::string> {
    if (!files.contains(path)) return absl::NotFoundError(path);
    return files.at(path);
  };
  return ConvertModel({{read}, name, description}, std::nullopt);
}

std::string Read(const std::string& name, const Files& files, const Description& description = {}) {
  const absl::StatusOr<ConvertedModel> converted = Convert(name, files, description);
  return converted.ok() ? Describe(converted->glb) : converted.status().ToString();
}

// Red and green above, blue and yellow below.
Image Quarters(uint8_t red_alpha = 255) {
  Image image = FilledImage(8, 8, {1, 0, 0});
  for (size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = red_alpha;
  Paste(image, FilledImage(4, 4, {0, 1, 0}), 4, 0);
  Paste(image, FilledImage(4, 4, {0, 0, 1}), 0, 4);
  Paste(image, FilledImage(4, 4, {1, 1, 0}), 4, 4);
  return image;
}

// It starts as the stool: node, mesh and material 0 are the seat's, and 1 the post's.
class Gltf : public testing::Test {
 protected:
  Gltf() {
    AddBoxes("Seat", {kSeat}, {1, 0, 0, 1});
    AddBoxes("Post", {kPost}, {0, 1, 0, 1});
  }

  int Append(const char* list, const json& item) {
    document_[list].push_back(item);
    return document_[list].size() - 1;
  }

  template <typename Values>
  int AddView(const Values& values) {
    const size_t size = values.size() * sizeof values[0];
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    buffer_.append(reinterpret_cast<const char*>(values.data()), size);
    return Append("bufferViews",
                  {{"buffer", 0}, {"byteOffset", buffer_.size() - size}, {"byteLength", size}});
  }

  template <typename T>
  int AddAccessor(const std::vector<T>& values, const char* type, int component = 5126,
                  bool normalized = false) {
    return Append("accessors", {{"bufferView", AddView(values)},
                                {"count", values.size()},
                                {"type", type},
                                {"componentType", component},
                                {"normalized", normalized}});
  }

  int AddBoxes(const std::string& name, const std::vector<Box>& boxes,
               const json& colour = {1, 1, 0, 1}) {
    const MeshPart part = MeshOfBoxes(boxes).parts[0];
    json primitive = {{"indices", AddAccessor(part.indices, "SCALAR", 5125)}};
    primitive["attributes"]["POSITION"] = AddAccessor(part.positions, "VEC3");
    primitive["material"] =
        Append("materials",
               {{"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}});
    const int mesh = Append("meshes", {{"primitives", json::array({primitive})}});
    const int node = Append("nodes", {{"name", name}, {"mesh", mesh}});
    document_["scenes"][0]["nodes"].push_back(node);
    return node;
  }

  json& PrimitiveOf(int mesh) { return document_["meshes"][mesh]["primitives"][0]; }
  json& MaterialOf(int mesh) { return document_["materials"][mesh]; }
  json& TextureOf(int mesh) { return MaterialOf(mesh)["pbrMetallicRoughness"]["baseColorTexture"]; }

  void Texture(glm::vec2 seat, glm::vec2 post, const std::string& file = EncodePng(Quarters())) {
    document_["textures"][0]["source"] = Append("images", {{"bufferView", AddView(file)}});
    for (const int mesh : {0, 1}) {
      MaterialOf(mesh)["pbrMetallicRoughness"].erase("baseColorFactor");
      TextureOf(mesh)["index"] = 0;
      PrimitiveOf(mesh)["attributes"]["TEXCOORD_0"] =
          AddAccessor(std::vector(8, mesh == 0 ? seat : post), "VEC2");
    }
  }

  std::string Text() {
    document_["buffers"][0] = {{"uri", "data:;base64," + absl::Base64Escape(buffer_)}};
    return document_.dump();
  }

  std::string Seen(const Description& description = {}) {
    return Read("a.gltf", {{"a.gltf", Text()}}, description);
  }

  json document_ = {{"asset", {{"version", "2.0"}}}};
  std::string buffer_;
};

TEST_F(Gltf, AppliesATexturesTransformToTheSetOfUvsThatItNames) {
  Texture({0.25F, 0.75F}, {0.25F, 0.75F});
  // The specification's example: an offset of (0, 1) and a quarter turn show the lower left.
  TextureOf(0)["extensions"]["KHR_texture_transform"] = {
      {"offset", {0, 1}}, {"rotation", 1.5708}, {"scale", {3, 0.3}}};
  TextureOf(1)["texCoord"] = 1;
  PrimitiveOf(1)["attributes"]["TEXCOORD_1"] = AddAccessor(
      std::vector(8, std::array<uint16_t, 2>{49152, 16384}), "VEC2", kUnsignedShort, true);
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, ClampsAndMirrorsATextureAsItsSamplerSays) {
  Texture({-0.25F, 1.75F}, {1.25F, -0.25F});
  EXPECT_EQ(Seen(), "40x50x40 blue yellow");
  document_["textures"][0]["sampler"] = Append("samplers", {{"wrapS", 33071}, {"wrapT", 33648}});
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, ReadsWebpAndNamesATextureThatItCannotRead) {
  uint8_t* bytes = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(Quarters().rgba.data(), 8, 8, 32, &bytes);
  Texture({0.25F, 0.25F}, {0.75F, 0.25F}, {reinterpret_cast<char*>(bytes), size});
  WebPFree(bytes);
  document_["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
  EXPECT_EQ(Seen(), kStool);
  document_["images"][0] = {{"uri", "my%20paint.ktx2"}};
  EXPECT_THAT(Convert("a.gltf", {{"a.gltf", Text()}, {"my paint.ktx2", "KTX"}}).value().notes,
              ElementsAre(HasSubstr("\"my paint.ktx2\" cannot be read")));
}

TEST_F(Gltf, KeepsVertexColoursWithinOneMaterial) {
  MaterialOf(0) = json::object();
  PrimitiveOf(1)["material"] = 0;
  PrimitiveOf(0)["attributes"]["COLOR_0"] = AddAccessor(std::vector(8, glm::vec3(1, 0, 0)), "VEC3");
  PrimitiveOf(1)["attributes"]["COLOR_0"] = AddAccessor(
      std::vector(8, std::array<uint8_t, 4>{9, 255, 9, 255}), "VEC4", kUnsignedByte, true);
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, KeepsAPatternOfVertexColoursOnAFlatFace) {
  constexpr uint32_t kSide = 12;
  std::vector<glm::vec3> points;
  std::vector<glm::vec3> colours;
  std::vector<uint32_t> corners;
  for (uint32_t i = 0; i < kSide * kSide; ++i) {
    const glm::vec2 at = glm::vec2(i % kSide, i / kSide) / (kSide - 1.0F) - 0.5F;
    points.emplace_back(at.x * 0.4F, 0.5F, at.y * 0.4F);
    colours.push_back(glm::length(at) < 0.25F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0));
    if (i % kSide > 0 && i > kSide)
      corners.insert(corners.end(), {i, i - kSide, i - 1, i - 1, i - kSide, i - kSide - 1});
  }
  PrimitiveOf(0) = {
      {"indices", AddAccessor(corners, "SCALAR", 5125)},
      {"attributes",
       {{"POSITION", AddAccessor(points, "VEC3")}, {"COLOR_0", AddAccessor(colours, "VEC3")}}}};
  EXPECT_THAT(Seen(), HasSubstr(" red"));
}

TEST_F(Gltf, KeepsTheOutsideOfAMirroredPartOut) {
  document_["nodes"][0]["scale"] = {-1, 1, 1};
  document_["nodes"][1]["scale"] = {-1, 1, -1};
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, ReadsStripsAndFans) {
  PrimitiveOf(0)["mode"] = 5;
  PrimitiveOf(0)["indices"] = AddAccessor(
      std::vector<uint8_t>{6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5}, "SCALAR", kUnsignedByte);
  PrimitiveOf(1)["mode"] = 6;
  PrimitiveOf(1)["indices"] =
      AddAccessor(std::vector<uint8_t>{4, 5, 7, 6}, "SCALAR", kUnsignedByte);
  const std::string glb = Convert("a.gltf", {{"a.gltf", Text()}}).value().glb;
  EXPECT_EQ(Describe(glb), kStool);
  EXPECT_EQ(CountTriangles(ReadGlb(glb).value()), 14);
}

TEST_F(Gltf, AppliesSparseValuesMorphWeightsSkinsAndInstances) {
  json lift = {{"count", 8}, {"type", "VEC3"}, {"componentType", 5126}};
  lift["sparse"] = {
      {"count", 1},
      {"values", {{"bufferView", AddView(std::vector{glm::vec3(0, 0.4F, 0)})}}},
      {"indices",
       {{"bufferView", AddView(std::vector<uint8_t>{7})}, {"componentType", kUnsignedByte}}}};
  PrimitiveOf(0)["targets"][0]["POSITION"] = Append("accessors", lift);
  document_["meshes"][0]["weights"] = {0.5};
  EXPECT_EQ(Seen(), "40x70x40 green red");

  document_["skins"][0]["joints"] = {Append("nodes", {{"translation", {0, 0.1, 0}}})};
  document_["nodes"][0].update({{"skin", 0}, {"scale", {9, 9, 9}}});
  PrimitiveOf(0)["attributes"]["JOINTS_0"] =
      AddAccessor(std::vector<uint32_t>(8, 0), "VEC4", kUnsignedByte);
  PrimitiveOf(0)["attributes"]["WEIGHTS_0"] =
      AddAccessor(std::vector(8, glm::vec4(1, 0, 0, 0)), "VEC4");
  document_["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      AddAccessor(std::vector<glm::vec3>{{-0.4F, 0, 0}, {0.4F, 0, 0}}, "VEC3");
  EXPECT_EQ(Seen(), "90x80x40 green red");
}

TEST_F(Gltf, ReadsQuantisedPositionsThatMeshoptHasCompressed) {
  const MeshPart seat = MeshOfBoxes({kSeat}).parts[0];
  std::vector<std::array<int16_t, 4>> points;
  for (const glm::vec3 point : seat.positions) {
    const glm::vec<3, int16_t> rounded = glm::round(point * 1000.0F);
    points.push_back({rounded.x, rounded.y, rounded.z, 0});
  }
  const auto compressed = [&](std::vector<uint8_t> bytes, size_t size, const json& layout) {
    bytes.resize(size);
    const int view = AddView(bytes);
    json packing = document_["bufferViews"][view];
    packing.update(layout);
    document_["bufferViews"][view] = {{"buffer", 1},
                                      {"byteStride", layout["byteStride"]},
                                      {"extensions", {{"EXT_meshopt_compression", packing}}}};
    return view;
  };
  std::vector<uint8_t> bytes(1000);
  size_t size = meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), points.data(), 8, 8);
  document_["accessors"][1].update(
      {{"componentType", 5122},
       {"bufferView",
        compressed(bytes, size, {{"mode", "ATTRIBUTES"}, {"count", 8}, {"byteStride", 8}})}});
  size = meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), seat.indices.data(), 36);
  document_["accessors"][0]["bufferView"] =
      compressed(bytes, size, {{"mode", "TRIANGLES"}, {"count", 36}, {"byteStride", 4}});
  document_["nodes"][0]["scale"] = {0.001, 0.001, 0.001};
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, ReadsWhatDracoHasCompressed) {
  const MeshPart seat = MeshOfBoxes({kSeat}).parts[0];
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(12);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (uint32_t face = 0; face < 12; ++face) {
    const auto [a, b, c] = CornersOf(seat.positions, seat, face * 3);
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), &a, &b, &c);
  }
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  PrimitiveOf(0)["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", AddView(*encoded.buffer())}, {"attributes", {{"POSITION", id}}}};
  for (const int accessor : {0, 1}) document_["accessors"][accessor].erase("bufferView");
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, ShowsGlassHoweverItIsStated) {
  const char* glass = "40x50x40 green glass-red";
  MaterialOf(0)["pbrMetallicRoughness"]["baseColorFactor"][3] = 0;
  EXPECT_EQ(Seen(), kStool);
  MaterialOf(0)["alphaMode"] = "BLEND";
  EXPECT_EQ(Seen(), glass);
  MaterialOf(0)["alphaMode"] = "OPAQUE";
  MaterialOf(0)["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1;
  EXPECT_EQ(Seen(), glass);

  // One atlas and one material for both.
  MaterialOf(0).erase("extensions");
  Texture({0.25F, 0.25F}, {0.75F, 0.25F}, EncodePng(Quarters(70)));
  PrimitiveOf(1)["material"] = 0;
  EXPECT_EQ(Seen(), kStool);
  MaterialOf(0)["alphaMode"] = "BLEND";
  EXPECT_EQ(Seen(), glass);
  MaterialOf(0)["alphaMode"] = "MASK";
  EXPECT_EQ(Seen(), "40x50x40 green");
  MaterialOf(0)["alphaCutoff"] = 0.1;
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, LeavesOutWhatEnginesNameAsHelpers) {
  const int node = AddBoxes("", {{{-0.3F, 0, -0.3F}, {0.3F, 0.3F, 0.3F}}});
  for (const char* name : {"UCX_Stool_00", "UBX_Stool", "Stool_Collider", "StoolCollision",
                           "Stool-colonly", "Stool-convcolonly", "ShadowCatcher"}) {
    document_["nodes"][node]["name"] = name;
    EXPECT_EQ(Seen(), kStool) << name;
  }
  EXPECT_THAT(Seen({.keeps_helpers = true}), HasSubstr("yellow"));
  for (const char* name : {"Foot-col", "Hull", "Shadow box", "Foot_NoCollision", "Melody1"}) {
    document_["nodes"][node]["name"] = name;
    EXPECT_THAT(Seen(), HasSubstr("yellow")) << name;
  }
}

TEST_F(Gltf, LeavesOutCoarserLevelsOfDetail) {
  const int coarse = AddBoxes("Stool_LOD1", {kSeat, kPost});
  EXPECT_EQ(Seen(), kStool);
  document_["nodes"][0]["name"] = "Seat_LOD0";
  document_["nodes"][1]["name"] = "PostLod0";
  document_["nodes"][coarse]["translation"] = {2, 0, 0};
  EXPECT_EQ(Seen(), kStool);
  document_["nodes"][coarse]["name"] = "";
  document_["nodes"][0]["extensions"]["MSFT_lod"]["ids"] = {coarse};
  EXPECT_EQ(Seen(), kStool);
}

TEST_F(Gltf, KnowsHelpersByShapeWhereNamesSayNothing) {
  AddBoxes("Cube", {kWhole});
  AddBoxes("Plane", {kGround});
  EXPECT_EQ(Seen(), kStool);
  const int finer =
      AddBoxes("Mesh", {{kSeat.low, {0, 0.5F, 0.2F}}, {{0, 0.4F, -0.2F}, kSeat.high}});
  PrimitiveOf(finer)["material"] = 0;
  EXPECT_THAT(Convert("a.gltf", {{"a.gltf", Text()}}).value().notes,
              ElementsAre(HasSubstr("\"Seat\" (a coarser level")));
}

TEST_F(Gltf, KeepsAGlassCaseAndABaseThatAreReal) {
  const int glass = AddBoxes("Cube", {{kWhole.low - 0.03F, kWhole.high + 0.03F}}, {0, 0, 1, 0.3});
  MaterialOf(glass)["alphaMode"] = "BLEND";
  EXPECT_THAT(Seen(), HasSubstr("glass-blue"));
  AddBoxes("Base", {{{-0.5F, -0.05F, -0.5F}, {0.5F, -0.03F, 0.5F}}});
  EXPECT_THAT(Seen(), HasSubstr("yellow"));
}

TEST_F(Gltf, KeepsABoatsHull) {
  const int hull = AddBoxes("Boat_Hull", {kWhole});
  document_["accessors"][PrimitiveOf(hull)["indices"].get<int>()]["count"] = 33;  // It is open.
  EXPECT_THAT(Seen(), HasSubstr("yellow"));
}

TEST_F(Gltf, ReadsOnlyTheDefaultSceneAndNamesAMissingBuffer) {
  const int other = AddBoxes("Lamp", {{glm::vec3(1), glm::vec3(2)}});
  document_["scenes"] = {{{"nodes", {other}}}, {{"nodes", {0, 1}}}};
  document_["scene"] = 1;
  EXPECT_EQ(Seen(), kStool);
  document_["buffers"][0]["uri"] = "stool.bin";
  EXPECT_THAT(Read("a.gltf", {{"a.gltf", document_.dump()}}),
              HasSubstr("\"stool.bin\" is missing"));
}

std::string ReadObj(const std::string& material,
                    const std::string& obj = ObjOfBoxes({kSeat}, "a.mtl")) {
  return Read("a.obj", {{"a.obj", obj},
                        {"a.mtl", "newmtl paint\n" + material},
                        {"quarters.png", EncodePng(Quarters())},
                        {"grey.png", EncodePng(FilledImage(2, 2, glm::vec3(0.4F)))}});
}

TEST(Obj, IsSeeThroughOnlyWhereItIsMeantToBe) {
  for (const char* opaque : {"d 1\nTr 1", "Tr 1", "d 0", "Tr 0"}) {
    EXPECT_EQ(ReadObj(absl::StrCat("Kd 1 0 0\n", opaque, "\n")), "40x10x40 red") << opaque;
  }
  for (const char* glass : {"d 0.3", "Tr 0.7", "d 0.3\nTr 0", "map_d grey.png"}) {
    EXPECT_EQ(ReadObj(absl::StrCat("Kd 1 0 0\n", glass, "\n")), "40x10x40 glass-red") << glass;
  }
}

TEST(Obj, AppliesATexturesScaleAndOffset) {
  EXPECT_EQ(ReadObj("map_Kd -s 0.1 0.1 1 -o 0.75 0.7 0 quarters.png\n"), "40x10x40 green");
}

TEST(Obj, KeepsVertexColoursAndFacesTheWayOfItsNormals) {
  const char* obj =
      "v 0 0 1 1 0 0\nv 0 1 1 1 0 0\nv 1 0 1 1 0 0\nv 0 0 0 1 0 0\n"
      "vn 0 0 1\nvn 1 1 -1\nvn -1 0 0\nvn 0 -1 0\nf 1//1 2//1 3//1\nf 4//2 3//2 2//2\nf 4//3 2//3 "
      "1//3\nf 4//4 1//4 3//4\n";
  EXPECT_EQ(ReadObj("", obj), "100x100x100 red");
}

TEST(ReferenceModels, AreAllTheSameChair) {
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) GTEST_SKIP() << "DIORAMA_REFERENCE_DATA is not set";
  int cases = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(absl::StrCat(reference, "/data/cases"))) {
    if (!entry.path().filename().string().starts_with("model-")) continue;
    const RawModel raw = FindModels(entry.path(), {}).at(0).raw;
    EXPECT_EQ(Describe(ConvertModel(raw, glm::vec3(0.5F, 0.9F, 0.5F)).value().glb),
              "45x90x45 green red blue")
        << entry.path();
    ++cases;
  }
  EXPECT_GT(cases, 0);
}

}  // namespace
}  // namespace diorama::assets
