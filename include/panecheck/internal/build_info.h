// What panecheck_discover_tests compiles into a test program. Not for direct use.
#ifndef PANECHECK_INTERNAL_BUILD_INFO_H_
#define PANECHECK_INTERNAL_BUILD_INFO_H_

namespace panecheck::internal {

struct BuildInfo {
  const char* target = "";
  const char* baseline_folder = "";
  const char* source_tree = "";
  const char* build_tree = "";
  const char* panecheck_program = "";
  const char* probe_folder = "";
};

bool SetBuildInfo(const BuildInfo& info);

}  // namespace panecheck::internal

#endif  // PANECHECK_INTERNAL_BUILD_INFO_H_
