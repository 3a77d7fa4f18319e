<script setup>
import { onMounted, ref } from "vue";

const products = ref([]);
onMounted(async () => {
  products.value = await (await fetch("api/latest.json")).json();
});
</script>

<template>
  <h1>New products</h1>
  <ul>
    <li v-for="{ to, label } in products" :key="to">
      <RouterLink :to="to">{{ label }}</RouterLink>
    </li>
  </ul>
</template>
