import { defineRecipe } from "../recipe.ts";

export const notify = defineRecipe({
  name: "notify",
  summary: "Shows a notification that names the project that needs you",
  scope: "user",
  options: {
    onStop: {
      type: "boolean",
      default: false,
      summary: "Also notify when a turn ends (Codex always does)",
    },
    sound: { type: "boolean", default: true, summary: "Play a sound" },
  },
  groups: ({ onStop }) => ({
    claude: [
      { event: "Notification", matcher: "permission_prompt|idle_prompt", timeout: 10 },
      ...(onStop ? [{ event: "Stop", timeout: 10 }] : []),
    ],
    codex: [
      { event: "PermissionRequest", timeout: 10 },
      { event: "Stop", timeout: 10 },
    ],
  }),
  advice: (platform) =>
    platform === "darwin"
      ? "macOS shows nothing until you allow Script Editor in System Settings > Notifications."
      : undefined,
  usualEvent: "Notification",
});
