import { defineConfig } from "vitepress";

export default defineConfig({
  title: "Trail Guide",
  base: "/repo/",
  cleanUrls: true,
  themeConfig: {
    nav: [
      { text: "Guide", link: "/guide/" },
      { text: "Contact", link: "/contact" },
    ],
  },
});
