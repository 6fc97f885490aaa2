import { defineRecipe } from "../../src/api.ts";

export const notify = defineRecipe({
  name: "notify",
  summary: "Shows a notification that names the project that needs you",
  scope: "user",
  options: {
    onStop: {
      type: "boolean",
      default: false,
      summary: "Also notify when a turn ends (some agents always do)",
    },
    sound: { type: "boolean", default: true, summary: "Play a sound" },
  },
  on: ({ onStop }) => ({ waiting: true, stop: onStop }),
  advice: (platform) =>
    platform === "darwin"
      ? "macOS shows nothing until you allow Script Editor in System Settings > Notifications."
      : undefined,
});
