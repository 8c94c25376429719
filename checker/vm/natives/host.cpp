// All that the program sees of the host: the JDK's own files under /jdk, and the class path under /classpath.

#include <filesystem>

#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/container.hpp"

namespace jmm::vm {
namespace {

/// Whether the call comes from the initialiser of such a class, with none of the user's code in between.
bool initialises(const Call& call, Origin origin) {
  const auto& frames = call.thread.frames;
  for (auto frame = frames.rbegin(); frame != frames.rend() && frame->method->holder->origin != Origin::User;
       ++frame) {
    if (frame->method->name == "<clinit>" && frame->method->holder->origin == origin) return true;
  }
  return false;
}

/// (String path): the bytes, or null if there is no such file.
void readFile(Call& call) {
  constexpr std::string_view kClassPath = "/classpath/";
  constexpr std::size_t kFolders = 6;  // In java.class.path.
  const std::string path = std::filesystem::path(call.text(0)).lexically_normal().string();
  const classfile::ClassPath& classes = call.vm.classes.path();
  std::optional<classfile::Bytes> bytes;
  if (path.starts_with("/jdk/conf/") || (path.starts_with("/jdk/lib/") && path != "/jdk/lib/modules")) {
    std::error_code absent;
    if (std::filesystem::is_directory(classes.jdk().home() + path.substr(4), absent)) {
      throw Unsupported{"access to the folder " + path};
    }
    bytes = classfile::openContainer(classes.jdk().home())->read(path.substr(5));
  } else if (path.starts_with(kClassPath) && path.size() > kClassPath.size() + 2) {
    // Folder N shows the Nth file of each name.
    const auto all = classes.resources(path.substr(kClassPath.size() + 2));
    const auto nth = static_cast<std::size_t>(path[kClassPath.size()] - '0');
    if (nth + 1 == kFolders && all.size() > kFolders) throw Unsupported{"a seventh resource of one name"};
    if (nth < all.size()) bytes = all[nth];
  } else if (!path.starts_with(kClassPath)) {
    probeHost(call, "access to the file " + path);
  }
  if (bytes) call.returns(call.vm.objects.makeBytes(bytes->data));
}

// It has no code source here, and the JDK's own callers expect as much.
void getProtectionDomain(Call& call) {
  if (call.type(0).origin != Origin::Jdk && call.isByProgram("java/lang/Class"))
    probeHost(call, "asking where a class came from");
  call.declines();
}

void loadLibrary(Call& call) {
  const Frame* asker = call.caller(
      [](const Class& one) { return one.name == "java/lang/System" || one.name == "java/lang/Runtime"; });
  if (asker != nullptr && asker->method->holder->origin == Origin::Jdk && !asker->method->holder->isHidden)
    return;
  probeHost(call, "loading a native library");
  throw JavaError{"java/lang/UnsatisfiedLinkError", "no native library is loaded"};
}

}  // namespace

void probeHost(Call& call, const std::string& what) {
  if (call.vm.isBooted && !initialises(call, Origin::Library) && !initialises(call, Origin::Jdk))
    throw Unsupported{what};
  call.vm.relyOn(Reliance::Host);
}

void reachHost(Call& call) {
  if (call.vm.isBooted && !initialises(call, Origin::Library)) {
    throw Unsupported{"access to the host, through " + call.method.describe() + ","};
  }
  call.vm.relyOn(Reliance::Host);
  throw JavaError{"java/lang/UnsatisfiedLinkError", call.method.describe()};
}

Bindings hostNatives() {
  return {
      {"jmmcheck/vm/Files.readFile", readFile},
      {"jmmcheck/vm/Files.refuse", [](Call& call) { throw Unsupported{call.text(0)}; }},
      {"java/io/FileDescriptor.getHandle", [](Call& call) { call.returns(-1); }},
      {"java/io/FileDescriptor.getAppend", doNothing},
      {"java/io/FileDescriptor.close0", doNothing},
      {"java/io/FileCleanable.register", doNothing},
      {"java/io/FileInputStream.isRegularFile0", returnTrue},
      {"java/io/Console.istty", doNothing},
      {"java/io/Console.ttyStatus", doNothing},
      {"java/io/Console.encoding", doNothing},
      {"java/lang/Runtime.loadLibrary0", loadLibrary},
      {"java/lang/Runtime.load0", loadLibrary},
      {"java/lang/ProcessImpl.init", doNothing},
      {"java/lang/Class.getProtectionDomain", getProtectionDomain},
      {"java/lang/ProcessEnvironment.environ",
       [](Call& call) { call.returns(call.vm.objects.makeArray("[[B", {})); }},
      {"sun/nio/fs/UnixNativeDispatcher.init", doNothing},
      {"sun/nio/fs/UnixNativeDispatcher.getcwd",
       [](Call& call) { call.returns(call.vm.objects.makeBytes("/")); }},
  };
}

}  // namespace jmm::vm
