#include "common/mesh/gltf_chunks.h"

#include <cstdint>
#include <cstring>

namespace diorama {
namespace {

constexpr size_t kHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;

// Takes a length, a type and that many bytes off the front of `rest`.
std::string_view TakeChunk(std::string_view& rest) {
  if (rest.size() < kChunkHeaderBytes) return {};
  uint32_t length = 0;
  std::memcpy(&length, rest.data(), sizeof length);
  const std::string_view chunk = rest.substr(kChunkHeaderBytes, length);
  rest.remove_prefix(kChunkHeaderBytes + chunk.size());
  return chunk;
}

void AppendChunk(std::string_view type, std::string_view bytes, char padding, std::string& file) {
  const auto length = static_cast<uint32_t>((bytes.size() + 3) / 4 * 4);
  file.append(reinterpret_cast<const char*>(&length), sizeof length).append(type).append(bytes);
  file.append(length - bytes.size(), padding);
}

}  // namespace

std::optional<GltfChunks> SplitGlb(std::string_view file) {
  if (!file.starts_with("glTF\x02") || file.size() < kHeaderBytes) return std::nullopt;
  file.remove_prefix(kHeaderBytes);
  const std::string_view json = TakeChunk(file);
  // Some exporters pad it with zeros.
  return GltfChunks{json.substr(0, json.find('\0')), TakeChunk(file)};
}

std::string JoinGlb(const GltfChunks& chunks) {
  std::string file = "glTF\x02";
  file.reserve(kHeaderBytes + 2 * (kChunkHeaderBytes + 3) + chunks.json.size() +
               chunks.binary.size());
  file.resize(kHeaderBytes);
  AppendChunk("JSON", chunks.json, ' ', file);
  if (!chunks.binary.empty()) AppendChunk({"BIN\0", 4}, chunks.binary, '\0', file);
  const auto length = static_cast<uint32_t>(file.size());
  std::memcpy(&file[kHeaderBytes - sizeof length], &length, sizeof length);
  return file;
}

}  // namespace diorama
