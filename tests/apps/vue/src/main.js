import { createApp } from "vue";
import { createRouter, createWebHashHistory } from "vue-router";
import App from "./App.vue";
import HomeView from "./views/HomeView.vue";
import NotFound from "./views/NotFound.vue";
import ProductDetails from "./views/ProductDetails.vue";
import ProductList from "./views/ProductList.vue";
import ProductsView from "./views/ProductsView.vue";

const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: "/", component: HomeView },
    { path: "/about", alias: "/who-we-are", component: () => import("./views/AboutView.vue") },
    { path: "/catalogue", redirect: "/products" },
    {
      path: "/products",
      component: ProductsView,
      children: [
        { path: "", component: ProductList },
        { path: ":id(\\d+)", component: ProductDetails, props: true },
      ],
    },
    { path: "/:pathMatch(.*)*", component: NotFound },
  ],
});

createApp(App).use(router).mount("#app");
