#include "platform/config/folders.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include <cstdlib>
#include <system_error>

namespace diorama {
namespace {

constexpr char kData[] = "share/diorama/data";

// The program or shared library that holds this code.
std::filesystem::path FindOwnModule() {
  std::error_code error;
#ifdef _WIN32
  HMODULE module = nullptr;
  GetModuleHandleExA(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, kData,
      &module);
  std::wstring name(UNICODE_STRING_MAX_CHARS, 0);
  name.resize(GetModuleFileNameW(module, name.data(), UNICODE_STRING_MAX_CHARS));
  return std::filesystem::canonical(name, error);
#else
  Dl_info own{};
  const bool is_named = dladdr(kData, &own) != 0 && own.dli_fname != nullptr;
#ifdef __linux__
  // The loader calls a program by its first argument, which need not be its path.
  Dl_info program{};
  dladdr(reinterpret_cast<void*>(getauxval(AT_PHDR)), &program);  // NOLINT(*-no-int-to-ptr)
  if (own.dli_fbase == program.dli_fbase)
    return std::filesystem::read_symlink("/proc/self/exe", error);
#endif
  return std::filesystem::canonical(is_named ? own.dli_fname : "", error);
#endif
}

const std::filesystem::path& OwnModule() {
  static const auto* const path = new std::filesystem::path(FindOwnModule());
  return *path;
}
// A library may be loaded by a relative path, which holds only until the working folder changes.
[[maybe_unused]] const std::filesystem::path& kFoundAtLoad = OwnModule();

// share/diorama/data in the nearest folder above this module that has one. An installation has it
// beside bin and lib, so it can be moved, and a build has a link there to the checkout's.
std::filesystem::path DataFolder() {
  std::error_code error;
  const std::filesystem::path prefix = OwnModule().parent_path().parent_path();
  for (std::filesystem::path above = prefix; above.has_relative_path();
       above = above.parent_path()) {
    if (auto found = std::filesystem::canonical(above / kData, error); !error) return found;
  }
  return prefix / kData;
}

}  // namespace

std::string Variable(const std::string& name, const std::string& otherwise) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != '\0' ? value : otherwise;
}

Folders FoldersFromEnvironment() {
  const std::string user_data = Variable("XDG_DATA_HOME", Variable("HOME", ".") + "/.local/share");
  const std::string home = Variable("DIORAMA_HOME", user_data + "/diorama");
  if (const std::string bundle = Variable("DIORAMA_BUNDLE"); !bundle.empty()) {
    Folders folders = FoldersOfBundle(bundle);
    folders.home = home;
    return folders;
  }
  return {
      .home = home,
      .data = Variable("DIORAMA_DATA", DataFolder()),
      .furniture = Variable("DIORAMA_FURNITURE", "/usr/share/sweethome3d/furniture"),
      .wordnet = Variable("DIORAMA_WORDNET", "/usr/share/wordnet"),
      .font = Variable("DIORAMA_FONT", "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"),
      .pictures = Variable("DIORAMA_PICTURES"),
  };
}

Folders FoldersOfBundle(const std::filesystem::path& bundle) {
  return {.data = bundle / "data",
          .furniture = bundle / "furniture",
          .wordnet = bundle / "wordnet",
          .font = bundle / "font.ttf",
          .pictures = bundle / "pictures",
          .bundle = bundle};
}

}  // namespace diorama
