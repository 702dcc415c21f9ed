#include "services/assets/added/added_index.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/description.h"
#include "services/assets/added/isolation.h"
#include "services/assets/matching/matcher.h"

namespace diorama::assets {
namespace {

// A shorter list is read as quickly as a file is opened.
constexpr int kLeastModelsForAFile = 200;
constexpr char kFolder[] = "cache/added-1";
constexpr char kSummaries[] = "s";

template <typename T>
std::string BytesOf(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// 0 past the end.
template <typename T>
T NumberAt(std::string_view bytes, size_t index) {
  T value = 0;
  if (index < bytes.size() / sizeof value) {
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
  }
  return value;
}

uint64_t Checksum(std::string_view entry, uint64_t place, uint64_t count) {
  return std::hash<std::string_view>()(entry) + place + (count << 32);
}

// A table is its number of entries; then these numbers for each, in the order of their keys; and
// then each one's key and value. A search checks what it reads, and no more.
enum Field { kStart, kKeyBytes, kValueBytes, kKeySum, kValueSum, kFields };

std::string WriteTable(const std::map<std::string, std::string>& values) {
  const uint64_t count = values.size();
  std::string head = BytesOf(count);
  std::string entries;
  for (uint64_t place = 0; const auto& [key, value] : values) {
    head += BytesOf(std::array<uint64_t, kFields>{
        (1 + kFields * count) * sizeof count + entries.size(), key.size(), value.size(),
        Checksum(key, place, count), Checksum(value, place, count)});
    entries.append(key).append(value);
    ++place;
  }
  return head + entries;
}

// Empty if it has no such key, and nothing if it is damaged.
std::optional<std::string_view> SearchTable(std::string_view table, const std::string& key) {
  const auto count = NumberAt<uint64_t>(table, 0);
  if (count == 0 || count > table.size()) return std::nullopt;
  for (uint64_t low = 0, high = count; low < high;) {
    const uint64_t place = (low + high) / 2;
    const auto field = [&](Field it) {
      return NumberAt<uint64_t>(table, 1 + kFields * place + it);
    };
    const std::string_view rest = table.substr(std::min<size_t>(field(kStart), table.size()));
    const std::string_view own = rest.substr(0, field(kKeyBytes));
    if (Checksum(own, place, count) != field(kKeySum)) return std::nullopt;
    if (own == key) {
      const std::string_view value = rest.substr(own.size(), field(kValueBytes));
      return Checksum(value, place, count) == field(kValueSum) ? std::optional(value)
                                                               : std::nullopt;
    }
    if (own < key) {
      low = place + 1;
    } else {
      high = place;
    }
  }
  return "";
}

std::string KeyOf(AddedIndex::By by, const std::string& key) { return static_cast<char>(by) + key; }

std::set<std::string> KeysOf(const v1::StoredModel& model, const std::string& library) {
  using By = AddedIndex::By;
  std::set<std::string> keys = {KeyOf(By::kId, model.id()), KeyOf(By::kLibrary, library)};
  for (const std::string& name : model.names()) keys.insert(KeyOf(By::kName, NameKey(name)));
  if (model.role() > v1::StoredModel::DRESSED) {
    keys.insert(KeyOf(By::kRole, RoleName(model.role())));
  } else if (!model.names().empty()) {
    for (const std::string& ending : Endings(NameKey(model.names(0)))) {
      keys.insert(KeyOf(By::kEnding, ending));
    }
    for (const std::string& kind : model.lineage()) keys.insert(KeyOf(By::kLineage, NameKey(kind)));
  }
  return keys;
}

// A key's value has a text for each group of models that any Selection treats alike: their numbers.
std::string MakeTable(const v1::AddedModels& models) {
  std::map<std::string, std::string> values;
  std::map<std::string, std::map<std::string, std::string>> groups;
  std::map<std::pair<std::string, std::string>, int> counts;
  for (uint32_t number = 0; const v1::StoredModel& model : models.models()) {
    const std::string library = model.id().substr(0, model.id().find('/'));
    const std::string group =
        absl::StrCat(library, "\n", model.credit().licence(), "\n", model.hash().empty(),
                     absl::StrJoin(model.styles(), ","));
    for (const std::string& key : KeysOf(model, library)) groups[key][group] += BytesOf(number);
    values[absl::StrCat("m", number++)] = model.SerializeAsString();
    ++counts[{library, model.credit().licence()}];
  }
  for (const auto& [key, own] : groups) {
    for (const auto& [group, numbers] : own) values[key] += JoinTexts({numbers});
  }
  std::string& summaries = values[kSummaries];
  for (const auto& [group, count] : counts) {
    summaries += JoinTexts({group.first, group.second, BytesOf(count)});
  }
  return WriteTable(values);
}

// Each edition has its own, and the latest few stay.
void Save(const std::filesystem::path& path, const std::string& table) {
  constexpr auto kKeptFor = std::chrono::hours(1);
  std::error_code error;
  for (std::filesystem::directory_iterator file(path.parent_path(), error), end;
       !error && file != end; file.increment(error)) {
    std::error_code ignored;
    if (file->last_write_time(ignored) < std::chrono::file_clock::now() - kKeptFor) {
      std::filesystem::remove(file->path(), ignored);
    }
  }
  WriteFileAtomically(path, table).IgnoreError();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const AddedIndex>> AddedIndex::Open(const Environment& environment,
                                                                   const Edition& edition) {
  const std::filesystem::path path = environment.folders.home / kFolder / edition.text;
  const bool has_home = !environment.folders.home.empty();
  if (has_home && IsContentHash(edition.text)) {
    if (absl::StatusOr<MappedFile> file = MappedFile::Open(path); file.ok()) {
      return std::shared_ptr<const AddedIndex>(
          new AddedIndex(*std::move(file), environment, edition));
    }
  }
  ASSIGN_OR_RETURN(const v1::AddedModels models, ReadAddedModels(edition, *environment.blobs));
  const auto index = std::make_shared<const AddedIndex>(models, environment);
  if (has_home && models.models_size() >= kLeastModelsForAFile) Save(path, index->table_);
  return index;
}

AddedIndex::AddedIndex(const v1::AddedModels& models, Environment environment)
    : environment_(std::move(environment)), table_(MakeTable(models)) {}

AddedIndex::AddedIndex(MappedFile file, Environment environment, Edition edition)
    : environment_(std::move(environment)), edition_(std::move(edition)), file_(std::move(file)) {}

std::string AddedIndex::Value(const std::string& key) const {
  if (file_) {
    const absl::string_view bytes = file_->bytes();
    if (const auto value = SearchTable({bytes.data(), bytes.size()}, key))
      return std::string(*value);
    const absl::StatusOr<v1::AddedModels> models = ReadAddedModels(edition_, *environment_.blobs);
    if (!models.ok()) return "";
    table_ = MakeTable(*models);
    file_.reset();
    Save(environment_.folders.home / kFolder / edition_.text, table_);
  }
  return std::string(SearchTable(table_, key).value_or(""));
}

const std::shared_ptr<const Library>& AddedIndex::Load(uint32_t number) const {
  std::shared_ptr<const Library>& library = loaded_[number];
  if (library != nullptr) return library;
  v1::AddedModels one;
  one.add_models()->ParseFromString(Value(absl::StrCat("m", number)));
  return library = MakeStoredLibrary(std::move(one), environment_);
}

std::vector<const Listing*> AddedIndex::Find(By by, const std::string& key,
                                             const Selection& selection, uint32_t seed,
                                             size_t most) const {
  const std::lock_guard lock(mutex_);
  std::vector<const Listing*> found;
  for (const std::string& numbers : SplitTexts(Value(KeyOf(by, key)))) {
    const size_t count = numbers.size() / sizeof(uint32_t);
    const size_t taken = std::min(count, most);
    // Neighbours in the list are variants of each other, so those taken are spread over it.
    const size_t first = taken < count ? Random(seed, key).Below(static_cast<int>(count)) : 0;
    for (size_t i = 0; i < taken; ++i) {
      const auto number = NumberAt<uint32_t>(numbers, (first + i * count / taken) % count);
      const Listing& listing = Load(number)->listings().front();
      if (!selection.Allows(listing)) break;
      found.push_back(&listing);
    }
  }
  std::ranges::sort(found, {}, &Listing::id);
  return found;
}

std::shared_ptr<const Library> AddedIndex::LibraryOf(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  const std::vector<std::string> groups = SplitTexts(Value(KeyOf(By::kId, id)));
  return groups.empty() ? nullptr : Load(NumberAt<uint32_t>(groups.front(), 0));
}

std::map<std::string, AddedIndex::Summary> AddedIndex::Summaries() const {
  const std::lock_guard lock(mutex_);
  const std::vector<std::string> texts = SplitTexts(Value(kSummaries));
  std::map<std::string, Summary> summaries;
  for (size_t i = 0; i + 2 < texts.size(); i += 3) {
    summaries[texts[i]].licences.insert(texts[i + 1]);
    summaries[texts[i]].models += NumberAt<int>(texts[i + 2], 0);
  }
  return summaries;
}

}  // namespace diorama::assets
