/** @param {{ icon: import("lucide-preact").LucideIcon, label: string, onClick: () => void, disabled?: boolean, pressed?: boolean }} props */
export function IconButton({ icon: Icon, label, pressed, ...attributes }) {
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...attributes}
    >
      <Icon size={17} />
    </button>
  );
}
