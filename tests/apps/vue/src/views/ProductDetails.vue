<script setup>
import { ref, watch } from "vue";

const props = defineProps({ id: String });
const product = ref(null);
watch(
  () => props.id,
  async (id) => {
    product.value = null;
    product.value = await (await fetch(`api/products/${id}.json`)).json();
  },
  { immediate: true },
);
</script>

<template>
  <article v-if="product">
    <h1>{{ product.title }}</h1>
    <p>{{ product.text }}</p>
    <ul>
      <li v-for="{ to, label } in product.links" :key="to">
        <RouterLink :to="to">{{ label }}</RouterLink>
      </li>
    </ul>
  </article>
  <p v-else>Loading…</p>
</template>
