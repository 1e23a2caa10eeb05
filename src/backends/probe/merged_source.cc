#include "src/backends/probe/merged_source.h"

#include "src/backends/probe/records.h"

namespace panecheck::internal::probe {

ElementSource& MergedSource::SourceOf(const Element& element) const {
  const auto* node = dynamic_cast<const Node*>(&element);
  return node != nullptr && node->exposed ? exposed_ : toolkit_;
}

absl::StatusOr<Tree> MergedSource::Read(const ReadOptions& options, const Deadline& deadline) {
  absl::StatusOr<Tree> native = toolkit_.Read(options, deadline);
  // On Windows, only reading the tree tells that a window has no native controls.
  if (CodeOf(native.status()) == ErrorCode::kNoAccessibility)
    return exposed_.Read(options, deadline);
  PC_ASSIGN_OR_RETURN(Tree tree, std::move(native));
  PC_ASSIGN_OR_RETURN(Tree more, exposed_.Read(options, deadline));
  for (Element* child : more.root->children) {
    child->parent = tree.root;
    tree.root->children.push_back(child);
  }
  for (auto& element : more.storage) {
    if (element.get() != more.root) tree.storage.push_back(std::move(element));
  }
  tree.has_types = true;
  return tree;
}

absl::Status MergedSource::Fill(const Elements& elements, unsigned details,
                                const Deadline& deadline) {
  for (ElementSource* source : {&toolkit_, &exposed_}) {
    Elements own;
    for (Element* element : elements) {
      if (&SourceOf(*element) == source) own.push_back(element);
    }
    if (!own.empty()) PC_RETURN_IF_ERROR(source->Fill(own, details, deadline));
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::probe
